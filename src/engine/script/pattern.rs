//! What can be told of a text that a script works out, without running it.

use rhai::{Expr, Stmt};

/// Past this many, the texts that an expression may give are taken to be any.
const MOST: usize = 64;

/// Known pieces, with any text between one and the next.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern(Vec<String>);

impl Pattern {
    pub fn exactly(text: &str) -> Self {
        Self(vec![text.to_owned()])
    }

    pub fn anything() -> Self {
        Self(vec![String::new(); 2])
    }

    /// Whatever `expr` gives fits one of these.
    pub fn all_of(expr: &Expr) -> Vec<Self> {
        let all = match expr {
            Expr::StringConstant(text, _) => vec![Self::exactly(text)],
            Expr::InterpolatedString(parts, _) => joined(parts),
            Expr::FnCall(call, _) if call.name == "+" && call.args.len() == 2 => joined(&call.args),
            Expr::Stmt(block) => of_block(block.statements()),
            _ => vec![Self::anything()],
        };
        if all.len() > MOST { vec![Self::anything()] } else { all }
    }

    /// Its text, if all of that is known.
    pub fn exact(&self) -> Option<&str> {
        if let [only] = &self.0[..] { Some(only) } else { None }
    }

    pub fn to_lowercase(&self) -> Self {
        Self(self.0.iter().map(|piece| piece.to_lowercase()).collect())
    }

    pub fn fits(&self, text: &str) -> bool {
        let [first, middle @ .., last] = &self.0[..] else { return self.exact() == Some(text) };
        let inside = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
        let find = |inside| middle.iter().try_fold(inside, after);
        inside.and_then(find).is_some()
    }

    /// Whether some text that starts with `start` fits it.
    pub fn may_start_with(&self, start: &str) -> bool {
        self.0[0].starts_with(start) || self.exact().is_none() && start.starts_with(&self.0[0])
    }

    fn then(&self, next: &Self) -> Self {
        let mut pieces = self.0.clone();
        pieces[self.0.len() - 1] += &next.0[0];
        pieces.extend_from_slice(&next.0[1..]);
        Self(pieces)
    }
}

fn after<'t>(text: &'t str, piece: &String) -> Option<&'t str> {
    text.split_once(piece).map(|(_, rest)| rest)
}

fn joined(parts: &[Expr]) -> Vec<Pattern> {
    let mut all = vec![Pattern::exactly("")];
    for part in parts {
        let mut nexts = Pattern::all_of(part);
        if all.len() * nexts.len() > MOST {
            nexts = vec![Pattern::anything()];
        }
        all = all.iter().flat_map(|so_far| nexts.iter().map(|next| so_far.then(next))).collect();
    }
    all
}

/// A block's value is that of its last line.
fn of_block(lines: &[Stmt]) -> Vec<Pattern> {
    match lines.last() {
        Some(Stmt::Expr(expr)) => Pattern::all_of(expr),
        Some(Stmt::Block(block)) => of_block(block.statements()),
        Some(Stmt::If(flow, _)) => {
            [&flow.body, &flow.branch].iter().flat_map(|it| of_block(it.statements())).collect()
        }
        Some(Stmt::Switch(switch, _)) => {
            let cases = switch.1.expressions.iter().flat_map(|case| Pattern::all_of(&case.rhs));
            // Where no case fits it gives nothing, which is no text when it is joined.
            cases.chain([Pattern::exactly("")]).collect()
        }
        _ => vec![Pattern::anything()],
    }
}
