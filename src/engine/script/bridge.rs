//! Carries values and calls between Rhai and the world.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, EvalAltResult, FuncRegistration, ImmutableString, Module};
use rhai::{NativeCallContext, Position, RhaiFunc};

use super::functions::{Function, Param};
use super::keys::LONGEST_KEY;
use super::meter::{ENTRY, Meter, PROBE};
use crate::engine::design::{Design, Noun};
use crate::engine::value::{Table, ThingId, Value};
use crate::engine::world::{Halt, Outcome, Thing, Whereabouts, World};
use crate::files::Diagnostic;
use crate::grid::Cell;

scoped_tls_hkt::scoped_thread_local!(pub static mut WORLD: World);

pub const GLOBALS: [&str; 6] = ["player", "vars", "rules", "map", "turn", "depth"];
/// How deep lists and maps may lie within each other in a variable.
const DEEPEST_VALUE: usize = 16;
/// The most calls, of functions and of hooks together, that may be under way.
const DEEPEST_NESTING: usize = 1000;

/// The variables of the game, or of a thing.
#[derive(Clone, Copy)]
struct Variables(Option<ThingId>);

/// A table from a file, which a script can read but not change.
#[derive(Clone)]
struct Constants(Rc<Table>);

pub type Answer = Result<Dynamic, Box<EvalAltResult>>;

pub fn to_script(value: &Value) -> Dynamic {
    match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Switch(is_on) => (*is_on).into(),
        Value::Whole(number) => (*number).into(),
        Value::Text(text) => ImmutableString::from(&**text).into(),
        Value::Cell(cell) => Dynamic::from(*cell),
        Value::Thing(id) => Dynamic::from(*id),
        Value::List(items) => Dynamic::from_array(items.iter().map(to_script).collect()),
        Value::Table(table) if is_map(table) => Dynamic::from_map(
            table.entries.iter().map(|(key, it)| (key.into(), to_script(it))).collect(),
        ),
        Value::Table(table) => Dynamic::from(Constants(Rc::clone(table))),
    }
}

/// Whether a script gets a copy of its own. It can only read one that comes from a file.
fn is_map(table: &Table) -> bool {
    table.places.is_empty() && table.entries.keys().all(|key| key.len() <= LONGEST_KEY)
}

pub fn from_script(value: &Dynamic) -> Result<Value, Diagnostic> {
    convert(value, 0)
}

/// What a script has given. Its last line may give anything at all, and mostly no one asks what.
pub fn answer(value: &Dynamic, world: &World) -> Value {
    let Some(owner) = value.read_lock::<Variables>() else {
        return from_script(value).unwrap_or_default();
    };
    let vars = owner.0.map_or(&world.progress.vars, |id| &world.thing(id).vars);
    Value::table(vars.iter().map(|(name, value)| (&**name, value.clone())))
}

fn convert(value: &Dynamic, depth: usize) -> Result<Value, Diagnostic> {
    if depth > DEEPEST_VALUE {
        return Err(Diagnostic::error(format!(
            "lists and maps can lie up to {DEEPEST_VALUE} deep"
        )));
    }
    let within = |value| convert(value, depth + 1);
    Ok(if let Ok(number) = value.as_int() {
        number.into()
    } else if let Some(id) = value.read_lock::<ThingId>() {
        (*id).into()
    } else if let Some(cell) = value.read_lock::<Cell>() {
        (*cell).into()
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        text.as_str().into()
    } else if let Ok(is_on) = value.as_bool() {
        is_on.into()
    } else if let Ok(c) = value.as_char() {
        c.to_string().into()
    } else if let Some(items) = value.read_lock::<Array>() {
        items.iter().map(|item| convert(item, depth + 1)).collect::<Result<_, _>>()?
    } else if let Some(map) = value.read_lock::<rhai::Map>() {
        let entries = map.iter().map(|(key, value)| Ok((key.as_str(), within(value)?)));
        Value::table(entries.collect::<Result<Vec<_>, Diagnostic>>()?)
    } else if let Some(constants) = value.read_lock::<Constants>() {
        Value::Table(Rc::clone(&constants.0))
    } else if value.is_unit() {
        Value::Nothing
    } else {
        return Err(Diagnostic::error("a function or a range cannot be kept or passed on"));
    })
}

/// The steps that it takes to copy to or from a script.
fn bulk(value: &Value) -> usize {
    weight(value) / 32
}

fn weight(value: &Value) -> usize {
    match value {
        Value::List(items) => 16 + items.iter().map(weight).sum::<usize>(),
        Value::Table(table) if is_map(table) => {
            table.entries.iter().map(|(key, it)| 32 + key.len() / 2 + weight(it)).sum()
        }
        Value::Text(text) => 12 + text.len() / 2,
        Value::Cell(_) | Value::Thing(_) | Value::Table(_) => 8,
        Value::Nothing | Value::Switch(_) | Value::Whole(_) => 1,
    }
}

fn raise(halt: impl Into<Halt>) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(halt.into()), Position::NONE).into()
}

/// Stops the script, in a way that no `try` can undo.
pub fn refuse(fault: Diagnostic) -> Box<EvalAltResult> {
    raise(WORLD.with(|world| world.halt.get_or_insert(fault.into()).clone()))
}

pub fn with_world(work: &mut dyn FnMut(&mut World) -> Outcome<Value>) -> Answer {
    let answer = WORLD.with(|world| {
        let answer = world.halt.take().map_or_else(|| work(world), Err);
        let answer = answer.and_then(|value| Ok(world.charge(bulk(&value)).map(|()| value)?));
        world.halt = answer.as_ref().err().cloned();
        answer
    });
    answer.map(|value| to_script(&value)).map_err(raise)
}

/// Gives scripts the globals and the `functions`.
pub fn connect(engine: &mut Engine, functions: &[Function], design: &Design, meter: &Rc<Meter>) {
    engine
        .register_type_with_name::<Cell>("cell")
        .register_type_with_name::<ThingId>("thing")
        .register_type_with_name::<Variables>("vars")
        .register_type_with_name::<Constants>("table");
    let watcher = Rc::clone(meter);
    engine.on_def_var(move |is_running, _, context| match is_running {
        true => watcher.check_holdings(&context).map(|()| true),
        false => Ok(true),
    });
    let watcher = Rc::clone(meter);
    engine.on_var(move |name, index, context| {
        if index == 0 && name.starts_with(ENTRY) {
            watcher.begin_function(name, &context);
            return Ok(Some(Dynamic::UNIT));
        }
        watcher.check_holdings(&context)?;
        watcher.on_use(name, &context);
        if index == 0 && name == PROBE {
            return Ok(Some(Dynamic::UNIT));
        }
        if index > 0 || !GLOBALS.contains(&name) || context.scope().contains(name) {
            return Ok(None);
        }
        global(name).map(Some)
    });

    let mut module = Module::new();
    for function in functions {
        let types = function.params.iter().map(type_of).collect();
        let (name, function, meter) = (&function.name, function.clone(), Rc::clone(meter));
        add(
            &mut module,
            name,
            types,
            Rc::new(move |context, arguments| {
                let nesting = &meter.nesting;
                let outer = nesting.get();
                nesting.set(outer + 1 + context.map_or(0, |context| context.call_level()));
                let answer = call(&function, arguments, nesting.get());
                nesting.set(outer);
                answer
            }),
        );
    }
    add_variables(&mut module, design);
    engine.register_global_module(module.into());
}

fn global(name: &str) -> Answer {
    match name {
        "player" => Ok(Dynamic::from(World::PLAYER)),
        "vars" => Ok(Dynamic::from(Variables(None))),
        "rules" => with_world(&mut |world| Ok(world.design.rules.clone())),
        "turn" => with_world(&mut |world| Ok((world.turn() as i64).into())),
        _ => with_world(&mut |world| {
            world.require_begun()?;
            if name == "depth" {
                return Ok(world.level().depth().into());
            }
            let map = world.map_table();
            world.charge(map.as_table()?.entries.len())?;
            Ok(map)
        }),
    }
}

fn type_of(param: &Param) -> TypeId {
    match param {
        Param::Thing | Param::AnyThing => TypeId::of::<ThingId>(),
        Param::Cell => TypeId::of::<Cell>(),
        Param::Whole => TypeId::of::<i64>(),
        Param::Switch => TypeId::of::<bool>(),
        Param::Text | Param::Name(_) => TypeId::of::<ImmutableString>(),
        Param::Table => TypeId::of::<Constants>(),
        Param::Any => TypeId::of::<Dynamic>(),
    }
}

type Native = Rc<dyn Fn(Option<NativeCallContext<'_>>, &mut [&mut Dynamic]) -> Answer>;

fn add(module: &mut Module, name: &str, types: Vec<TypeId>, func: Native) {
    // Rhai takes `player` and `vars` for constants. They are only handles, which no call changes.
    let function = RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true };
    FuncRegistration::new(name).in_global_namespace().set_into_module_raw(module, types, function);
}

fn call(function: &Function, arguments: &[&mut Dynamic], nesting: usize) -> Answer {
    with_world(&mut |world| {
        if nesting > DEEPEST_NESTING {
            let message =
                format!("functions and hooks have called each other over {DEEPEST_NESTING} deep");
            return Err(Diagnostic::error(message).into());
        }
        if function.needs_map {
            world.require_begun()?;
        }
        let mut values = Vec::with_capacity(arguments.len());
        for (argument, param) in arguments.iter().zip(&function.params) {
            let value = from_script(argument)?;
            world.charge(bulk(&value))?;
            match (param, &value) {
                (Param::Name(Noun::Mask), Value::Text(word)) if !word.is_empty() => {
                    world.charge(world.design.shapes.get(word)?.bulk())?;
                }
                (Param::Name(noun), Value::Text(word)) => world.design.check_name(*noun, word)?,
                (Param::Thing, Value::Thing(id)) => require_known(world, *id)?,
                _ => {}
            }
            if let (Value::Thing(id), true) = (&value, function.may_search_packs) {
                world.charge(packed_round(world, *id) / 8)?;
            }
            values.push(value);
        }
        (function.call)(world, &values)
    })
}

/// How many things are in its pack, and in those that it lies in.
fn packed_round(world: &World, id: ThingId) -> usize {
    let holder = |thing: &&Thing| match thing.whereabouts {
        Whereabouts::Pack(holder) => Some(world.thing(holder)),
        _ => None,
    };
    std::iter::successors(Some(world.thing(id)), holder).map(|it| it.pack().len()).sum()
}

fn require_known(world: &World, id: ThingId) -> Result<(), Diagnostic> {
    if world.remembers(id) {
        return Ok(());
    }
    Err(Diagnostic::error("this thing has been removed").with_help("ask `exists` of it first"))
}

fn add_variables(module: &mut Module, design: &Design) {
    let [thing, variables] = [TypeId::of::<ThingId>(), TypeId::of::<Variables>()];
    let [text, any] = [TypeId::of::<ImmutableString>(), TypeId::of::<Dynamic>()];
    add(
        module,
        "get$vars",
        vec![thing],
        Rc::new(|_, arguments| {
            let id = from_script(arguments[0]).and_then(|it| it.thing()).map_err(raise)?;
            WORLD.with(|world| require_known(world, id)).map_err(raise)?;
            Ok(Dynamic::from(Variables(Some(id))))
        }),
    );
    // Rhai writes the handle back after a change to one of its variables.
    add(module, "set$vars", vec![thing, variables], Rc::new(|_, _| Ok(Dynamic::UNIT)));

    // Rhai falls back on these for a property that has no getter, so they meet every wrong name.
    add(
        module,
        "index$get$",
        vec![variables, text],
        Rc::new(|_, it| get_variable(it[0], &it[1].to_string())),
    );
    add(
        module,
        "index$set$",
        vec![variables, text, any],
        Rc::new(|_, it| set_variable(it[0], &it[1].to_string(), it[2])),
    );

    // Falling back is slow, and so is finding a function that takes any type.
    let all = design.kinds.iter().map(|kind| &kind.vars).chain([&design.vars]);
    for name in all.flat_map(|vars| vars.keys()).collect::<BTreeSet<_>>() {
        let own = Rc::clone(name);
        add(
            module,
            &format!("get${name}"),
            vec![variables],
            Rc::new(move |_, it| get_variable(it[0], &own)),
        );
        for sort in [TypeId::of::<i64>(), TypeId::of::<bool>(), any] {
            let own = Rc::clone(name);
            add(
                module,
                &format!("set${name}"),
                vec![variables, sort],
                Rc::new(move |_, it| set_variable(it[0], &own, it[1])),
            );
        }
    }
}

fn owner(variables: &Dynamic) -> Option<ThingId> {
    variables.read_lock::<Variables>().and_then(|variables| variables.0)
}

fn get_variable(variables: &Dynamic, name: &str) -> Answer {
    with_world(&mut |world| Ok(world.var(owner(variables), name)?.clone()))
}

fn set_variable(variables: &Dynamic, name: &str, value: &Dynamic) -> Answer {
    with_world(&mut |world| {
        let value = from_script(value)?;
        world.charge(bulk(&value))?;
        Ok(world.set_var(owner(variables), name, value)?.into())
    })
}
