//! Notes in a compiled script how each variable is used, so that the `Meter` can charge for it.

use std::cell::Cell;

use rhai::{AST, ASTFlags, Expr, FlowControl, FnCallExpr, Module, Position};
use rhai::{ScriptFuncDef, ScriptFuncPayload, Stmt, StmtBlock};

use super::keys::{self, KeyCheck};
use super::meter::{ENTRY, Meter, PROBE, Role, Site};

/// Rhai's functions that work on a list or a map where it lies, and copy at most one entry.
const IN_PLACE: [&str; 11] = [
    "len", "is_empty", "get", "set", "push", "pop", "insert", "remove", "shift", "truncate",
    "contains",
];
/// Those that take many times as long as a copy.
const SLOW: [&str; 15] = [
    "sort",
    "sort_by",
    "sort_desc",
    "order",
    "order_by",
    "order_desc",
    "to_upper",
    "to_lower",
    "make_upper",
    "make_lower",
    "to_chars",
    "split",
    "split_rev",
    "to_debug",
    "debug",
];
/// A text with more bytes is charged for even where it is written out.
const LONG_LITERAL: usize = 200;

/// A copy of `ast` that does the same, and whose uses of variables `meter` knows.
/// Fails with the place of a key that is written out, and too long.
pub fn metered(ast: &AST, meter: &Meter, key_check: &KeyCheck) -> Result<AST, Position> {
    let marker = Marker { meter, key_check, long_key: Cell::new(None) };
    let mut functions = Module::new();
    for function in ast.iter_fn_def() {
        let mut function = ScriptFuncDef::clone(function);
        let entry = marker.mention(&format!("{ENTRY}{}", function.name), copied(0), Position::NONE);
        let ScriptFuncPayload::Statements(body) = &mut function.body;
        marker.block(body.as_mut());
        body.statements_mut().insert(0, entry);
        functions.set_script_fn(function);
    }
    let mut statements = ast.statements().to_vec();
    marker.block(&mut statements);
    marker.long_key.get().map_or(Ok(AST::new(statements, functions)), Err)
}

struct Marker<'a> {
    meter: &'a Meter,
    key_check: &'a KeyCheck,
    long_key: Cell<Option<Position>>,
}

/// What stands in for a value that Rhai uses without telling us. It must be run before that use.
type Probe = Option<Stmt>;

impl Marker<'_> {
    fn block(&self, statements: &mut [Stmt]) {
        statements.iter_mut().for_each(|statement| self.statement(statement));
    }

    fn statement(&self, statement: &mut Stmt) {
        let mut probe = None;
        match statement {
            Stmt::If(flow, _)
            | Stmt::While(flow, _)
            | Stmt::Do(flow, ..)
            | Stmt::TryCatch(flow, _) => self.flow(flow),
            Stmt::For(parts, _) => self.flow(&mut parts.2),
            Stmt::Switch(parts, _) => {
                self.value(&mut parts.0, 1);
                for case in &mut parts.1.expressions {
                    self.value(&mut case.lhs, 0);
                    self.value(&mut case.rhs, 0);
                }
            }
            Stmt::Var(parts, ..) => self.value(&mut parts.1, 0),
            Stmt::Assignment(parts) => {
                self.value(&mut parts.1.rhs, 0);
                probe = self.operand(&mut parts.1.lhs, Site { links: 1, ..copied(0) }, 0);
                self.key_check.add_to(&mut parts.1.lhs);
            }
            Stmt::FnCall(call, _) => probe = self.call(call, 0),
            Stmt::Share(captured) => {
                let site = Site { links: 0, copies: 8, role: Role::Captured };
                captured
                    .iter_mut()
                    .for_each(|(it, _)| it.name = self.meter.name_for(&it.name, site));
            }
            Stmt::Block(block) => self.block(block.statements_mut()),
            Stmt::Expr(value)
            | Stmt::BreakLoop(Some(value), ..)
            | Stmt::Return(Some(value), ..) => self.value(value, 0),
            _ => {}
        }
        if let Some(probe) = probe {
            let own = std::mem::replace(statement, Stmt::Noop(Position::NONE));
            *statement = Stmt::Block(probed(probe, own));
        }
    }

    fn flow(&self, flow: &mut FlowControl) {
        self.value(&mut flow.expr, 0);
        self.block(flow.body.statements_mut());
        self.block(flow.branch.statements_mut());
    }

    /// `depth` is how many operations its value may go on through.
    fn value(&self, expr: &mut Expr, depth: usize) {
        if let Some(probe) = self.operand(expr, copied(depth), depth) {
            let own = std::mem::replace(expr, Expr::Unit(Position::NONE));
            *expr = Expr::Stmt(probed(probe, Stmt::Expr(own.into())));
        }
    }

    /// `site` is the use of `expr`, if that is a variable.
    fn operand(&self, expr: &mut Expr, site: Site, depth: usize) -> Probe {
        if keys::spells_long_key(expr) {
            self.long_key.update(|first| first.or(Some(expr.position())));
        }
        let within = |part: &mut Expr| self.value(part, depth + 1);
        match expr {
            Expr::Variable(parts, ..) => parts.1 = self.meter.name_for(&parts.1, site),
            Expr::ThisPtr(at) => return Some(self.probe(site, *at)),
            Expr::StringConstant(text, at) if text.len() > LONG_LITERAL => {
                return Some(self.probe(Site { role: Role::Literal(text.len()), ..site }, *at));
            }
            Expr::InterpolatedString(parts, _) | Expr::Array(parts, _) => {
                parts.iter_mut().for_each(within)
            }
            Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _) => {
                parts.iter_mut().for_each(within)
            }
            Expr::Map(parts, _) => parts.0.iter_mut().for_each(|(_, part)| within(part)),
            Expr::Stmt(block) => self.block(block.statements_mut()),
            Expr::FnCall(call, _) => return self.call(call, depth),
            Expr::Dot(..) | Expr::Index(..) => return self.chain(expr, depth),
            _ => {}
        }
        None
    }

    fn call(&self, call: &mut FnCallExpr, depth: usize) -> Probe {
        // This hands a closure the variables that it shares, and copies none.
        if call.name == "curry" {
            return None;
        }
        let mut site = Site { role: Role::Argument, ..copied(depth) };
        match copies_made_by(&call.name) {
            0 => site.links = 1,
            copies => site.copies += copies - 1,
        }
        let (first, others) = call.args.split_first_mut()?;
        others.iter_mut().for_each(|argument| self.value(argument, depth + 1));
        self.operand(first, site, depth + 1)
    }

    /// Such as `rooms[n].cells.len()`, whose links Rhai nests to the right.
    fn chain(&self, chain: &mut Expr, depth: usize) -> Probe {
        let (Expr::Dot(parts, flags, _) | Expr::Index(parts, flags, _)) = chain else {
            return None;
        };
        let mut site = Site { copies: 0, ..copied(0) };
        self.links(&mut parts.rhs, *flags, &mut site, depth);
        site.copies = site.copies.max(1) + depth / 8;
        self.operand(&mut parts.lhs, site, depth + 1)
    }

    /// `flags` are those of the link before. They say when `rest` is an index, as in `a[b.c]`.
    fn links(&self, rest: &mut Expr, flags: ASTFlags, site: &mut Site, depth: usize) {
        match rest {
            Expr::Dot(parts, own, _) | Expr::Index(parts, own, _)
                if !flags.contains(ASTFlags::BREAK) =>
            {
                self.link(&mut parts.lhs, site, depth);
                self.links(&mut parts.rhs, *own, site, depth);
            }
            last => self.link(last, site, depth),
        }
    }

    /// Adds what one link of a chain does to `site`.
    fn link(&self, link: &mut Expr, site: &mut Site, depth: usize) {
        if let Expr::MethodCall(call, _) = link {
            site.copies += copies_made_by(&call.name);
            call.args.iter_mut().for_each(|argument| self.value(argument, depth + 1));
        } else {
            self.value(link, depth + 1);
        }
        site.links += usize::from(site.copies == 0);
    }

    fn probe(&self, site: Site, at: Position) -> Stmt {
        self.mention(PROBE, site, at)
    }

    fn mention(&self, name: &str, site: Site, at: Position) -> Stmt {
        let name = self.meter.name_for(name, site);
        Stmt::Expr(Expr::Variable((None, name).into(), None, at).into())
    }
}

/// A value that is copied whole. Most operations pass on little of it, so only many of them count.
fn copied(depth: usize) -> Site {
    Site { links: 0, copies: 1 + depth / 8, role: Role::Plain }
}

fn copies_made_by(function: &str) -> usize {
    if SLOW.contains(&function) { 12 } else { usize::from(!IN_PLACE.contains(&function)) }
}

fn probed(probe: Stmt, statement: Stmt) -> Box<StmtBlock> {
    let at = statement.position();
    StmtBlock::new([probe, statement], at, at).into()
}
