mod definitions;
mod schemas;
mod validator;
