//! Keeps the keys of maps short. Rhai leaves them out of a value's size, so long ones could be
//! doubled until the machine's memory was full.

use rhai::{ASTFlags, Dynamic, Engine, Expr, FnCallExpr, FnCallHashes, Stmt};

use super::bridge::{Answer, refuse};
use crate::files::Diagnostic;

/// In bytes.
pub const LONGEST_KEY: usize = 256;
/// What scripts would call `checked`.
pub const CHECK: &str = "check_key";

pub fn too_long() -> Diagnostic {
    Diagnostic::error(format!("a key of a map can have up to {LONGEST_KEY} bytes"))
}

/// `index` again, unless it is too long for a key.
pub fn checked(index: &Dynamic) -> Answer {
    if index.as_immutable_string_ref().is_ok_and(|key| key.len() > LONGEST_KEY) {
        return Err(refuse(too_long()));
    }
    Ok(index.clone())
}

/// Whether it has a key written out that is too long, as in `#{ key: 1 }` or `map.key`.
pub fn spells_long_key(expr: &Expr) -> bool {
    match expr {
        Expr::Property(parts, _) => parts.2.len() > LONGEST_KEY,
        // Its template has every key, and the values that are constant, maps among them.
        Expr::Map(parts, _) => {
            let mut is_found = false;
            Dynamic::from_map(parts.1.clone()).deep_scan(|value| {
                let Ok(map) = value.as_map_ref() else { return };
                is_found |= map.keys().any(|key| key.len() > LONGEST_KEY);
            });
            is_found
        }
        _ => false,
    }
}

/// A call of `checked` that no function of a script can stand in for.
pub struct KeyCheck(FnCallExpr);

impl KeyCheck {
    pub fn new(engine: &Engine) -> Self {
        // Only Rhai's parser can work out the hash of a name.
        let ast = engine.compile_expression(format!("{CHECK}(0)")).expect("it is a call");
        let [Stmt::Expr(expr)] = ast.statements() else { unreachable!("it is one expression") };
        let Expr::FnCall(call, _) = &**expr else { unreachable!("it is a call") };
        let hashes = FnCallHashes::from_native_only(call.hashes.native());
        Self(FnCallExpr { hashes, ..(**call).clone() })
    }

    /// Puts it round the last index of what is assigned to, since that may make a key.
    /// `target` is as in `rooms[n].names[key]`, or the end of that.
    pub fn add_to(&self, target: &mut Expr) {
        let is_index = matches!(target, Expr::Index(..));
        let (Expr::Dot(parts, flags, _) | Expr::Index(parts, flags, _)) = target else { return };
        let rest = &mut parts.rhs;
        if matches!(rest, Expr::Dot(..) | Expr::Index(..)) && !flags.contains(ASTFlags::BREAK) {
            self.add_to(rest);
        } else if is_index && !matches!(rest, Expr::IntegerConstant(..)) {
            let at = rest.start_position();
            let mut call = self.0.clone();
            call.args[0] = rest.take();
            *rest = call.into_fn_call_expr(at);
        }
    }
}
