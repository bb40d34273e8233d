//! Rhai's own functions that scripts may not have, and those that must pay before they work.
//!
//! The second sort can take far longer, or make far more, than their arguments weigh.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, FuncRegistration, ImmutableString};
use rhai::{Map, Module, NativeCallContext, Position, RhaiFunc};

use super::bridge::{Answer, refuse};
use super::keys;
use super::meter::{Meter, weight_of};
use super::{LONGEST_LIST, LONGEST_TEXT};
use crate::files::Diagnostic;

type Type = fn() -> TypeId;

const NUMBER: Type = TypeId::of::<i64>;
const LETTER: Type = TypeId::of::<char>;
const TEXT: Type = TypeId::of::<ImmutableString>;
const LIST: Type = TypeId::of::<Array>;
const MAP: Type = TypeId::of::<Map>;
const FUNCTION: Type = TypeId::of::<FnPtr>;
const ANY: Type = TypeId::of::<Dynamic>;

/// `parse_json` runs its text as a script, and the list of functions is in each machine's own order.
pub const REFUSED: [(&str, &[&[Type]]); 6] = [
    ("sleep", &[&[NUMBER]]),
    ("blob", &[&[], &[NUMBER], &[NUMBER, NUMBER]]),
    ("to_blob", &[&[TEXT]]),
    ("parse_json", &[&[TEXT]]),
    ("to_json", &[&[MAP]]),
    ("get_fn_metadata_list", &[&[], &[TEXT], &[TEXT, NUMBER]]),
];

/// Well above the `count` that one ordinary value adds to a `Weight`.
const MOST_COUNT_OF_A_VALUE: usize = 16;

type Body = fn(&Meter, &NativeCallContext<'_>, &mut [&mut Dynamic]) -> Answer;

pub fn replace_all(engine: &mut Engine, meter: &Rc<Meter>) {
    let mut module = Module::new();
    let mut add = |name: &str, types: &[Type], is_pure: bool, body: Body| {
        let meter = Rc::clone(meter);
        let func = Rc::new(
            move |context: Option<NativeCallContext<'_>>, arguments: &mut [&mut Dynamic]| {
                body(&meter, &context.expect("it asks for one"), arguments)
            },
        );
        let function = RhaiFunc::Method { func, has_context: true, is_pure, is_volatile: false };
        let types: Vec<_> = types.iter().map(|it| it()).collect();
        FuncRegistration::new(name).set_into_module_raw(&mut module, types, function);
    };
    for (name, forms) in REFUSED {
        for types in forms {
            add(name, types, true, |_, context, _| {
                let message = format!("scripts have no `{}`", context.fn_name());
                Err(refuse(Diagnostic::error(message)))
            });
        }
    }
    // Finding a function that takes any type is slow.
    for index in [NUMBER, TEXT, ANY] {
        add(keys::CHECK, &[index], true, |_, _, arguments| keys::checked(arguments[0]));
    }
    add("set", &[MAP, TEXT, ANY], false, |_, _, arguments| {
        let key = keys::checked(arguments[1])?.into_immutable_string()?;
        let value = arguments[2].take();
        arguments[0].as_map_mut()?.insert(key.as_str().into(), value);
        Ok(Dynamic::UNIT)
    });
    add("pad", &[LIST, NUMBER, ANY], false, pad_list);
    add("drain", &[LIST, FUNCTION], false, |_, context, arguments| {
        take_out(context, arguments, true)
    });
    add("retain", &[LIST, FUNCTION], false, |_, context, arguments| {
        take_out(context, arguments, false)
    });
    for text in [TEXT, LETTER] {
        add("pad", &[TEXT, NUMBER, text], false, pad_text);
        add("replace", &[TEXT, text, TEXT], false, replace);
        add("replace", &[TEXT, text, LETTER], false, replace);
    }
    for sought in [LIST, MAP] {
        add("index_of", &[LIST, sought], true, index_of);
        add("index_of", &[LIST, sought, NUMBER], true, index_of);
        add("contains", &[LIST, sought], true, |meter, context, arguments| {
            Ok((index_of(meter, context, arguments)?.as_int() != Ok(-1)).into())
        });
    }
    engine.register_global_module(module.into());
}

fn require_within(size: usize, most: usize) -> Result<(), Box<EvalAltResult>> {
    if size > most {
        return Err(EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into());
    }
    Ok(())
}

/// How many more than `length` the number `wanted` asks for.
fn shortfall(wanted: &Dynamic, length: usize) -> usize {
    let wanted = wanted.as_int().unwrap_or(0).clamp(0, i32::MAX.into());
    (wanted as usize).saturating_sub(length)
}

fn pad_list(meter: &Meter, _: &NativeCallContext<'_>, arguments: &mut [&mut Dynamic]) -> Answer {
    let [list, wanted, item] = arguments else { unreachable!("it has three arguments") };
    let mut list = list.as_array_mut()?;
    let more = shortfall(wanted, list.len());
    let weight = weight_of(item);
    // Rhai makes the exact check afterwards, so this need only stop what is far too long.
    require_within(more.saturating_mul(weight.count) / MOST_COUNT_OF_A_VALUE, LONGEST_LIST)?;
    meter.charge(more.saturating_mul(weight.copy))?;
    list.extend(std::iter::repeat_n(item.take(), more));
    Ok(Dynamic::UNIT)
}

fn pad_text(meter: &Meter, _: &NativeCallContext<'_>, arguments: &mut [&mut Dynamic]) -> Answer {
    let [text, wanted, padding] = arguments else { unreachable!("it has three arguments") };
    let mut text = text.as_immutable_string_mut()?;
    let more = shortfall(wanted, text.chars().count());
    require_within(more, LONGEST_TEXT)?;
    meter.charge(4 * more)?;
    *text += padding.to_string().chars().cycle().take(more).collect::<String>();
    Ok(Dynamic::UNIT)
}

fn replace(meter: &Meter, _: &NativeCallContext<'_>, arguments: &mut [&mut Dynamic]) -> Answer {
    let (old, new) = (arguments[1].to_string(), arguments[2].to_string());
    let mut text = arguments[0].as_immutable_string_mut()?;
    if !text.is_empty() {
        let count = text.matches(&old).count();
        let added = count.saturating_mul(new.len());
        require_within(added, LONGEST_TEXT)?;
        meter.charge(30 * count + 2 * text.len() + added)?;
        *text = text.replace(&old, &new).into();
    }
    Ok(Dynamic::UNIT)
}

/// Each comparison takes a copy of what is sought.
fn index_of(
    meter: &Meter,
    context: &NativeCallContext<'_>,
    arguments: &mut [&mut Dynamic],
) -> Answer {
    let (list, sought) = (arguments[0].as_array_ref()?, &*arguments[1]);
    let start = arguments.get(2).map_or(Ok(0), |start| start.as_int())?;
    let start = if start < 0 { (list.len() as i64 + start).max(0) } else { start };
    let work = 400 + weight_of(sought).copy;
    for (item, index) in list.iter().zip(0..).filter(|(_, index)| *index >= start) {
        if Dynamic::type_id(item) == Dynamic::type_id(sought) {
            meter.charge(work)?;
            if context.call_native_fn("==", (item.clone(), sought.clone()))? {
                return Ok(Dynamic::from_int(index));
            }
        }
    }
    Ok(Dynamic::from_int(-1))
}

/// Takes out the items for which the test gives `taken`. Rhai would close up the list after each.
fn take_out(
    context: &NativeCallContext<'_>,
    arguments: &mut [&mut Dynamic],
    taken: bool,
) -> Answer {
    let test = arguments[1].take().cast::<FnPtr>();
    let mut list = arguments[0].as_array_mut()?;
    let mut answers = Vec::with_capacity(list.len());
    for (item, index) in list.iter_mut().zip(0..) {
        let index = [Dynamic::from_int(index)];
        let name = context.fn_name();
        let answer =
            test.call_raw_with_extra_args(name, context, Some(item), [], index, Some(0))?;
        answers.push(answer.as_bool().unwrap_or(false) == taken);
    }
    let mut answers = answers.into_iter();
    Ok(Dynamic::from_array(list.extract_if(.., |_| answers.next() == Some(true)).collect()))
}
