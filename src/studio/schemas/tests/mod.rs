mod definitions;
mod fuzz;
mod schemas;
mod validator;
