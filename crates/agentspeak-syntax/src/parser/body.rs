//! Plan bodies, and the terms written in braces.

use super::{Parsed, Parser};
use crate::ast::{
    Body, Guarded, Join, Literal, Rule, Step, StepKind, StepOperator, Term, TermKind, TriggerKind,
    TriggerOperator,
};
use crate::lexer::{Fixed::*, Kind};

impl Parser<'_> {
    pub(super) fn body(&mut self) -> Parsed<Body> {
        let mut body = Vec::new();
        loop {
            let is_control = matches!(self.fixed(0), Some(If | For | While));
            if is_control {
                body.push(self.nested(Self::control)?);
            } else {
                body.append(&mut self.fork(Join::First)?);
            }
            let is_separated = self.eat(Semicolon) || is_control;
            if !self.at_step() {
                return Ok(body);
            }
            if !is_separated {
                if !self.peek().starts_line || self.at_left_margin() {
                    return Ok(body);
                }
                self.report_missing(Semicolon);
            }
        }
    }

    fn at_step(&self) -> bool {
        let starts_step = matches!(
            self.fixed(0),
            Some(Bang | BangBang | Question | Plus | Minus | Not | If | For | While)
                | Some(OpenParen | OpenBracket | OpenBrace)
        );
        let starts_value = matches!(self.peek().kind, Kind::Number | Kind::String);
        (starts_step || starts_value || self.at_literal(0)) && !self.at_goal_plan()
    }

    fn control(&mut self) -> Parsed<Step> {
        let keyword = self.advance();
        let first = self.guarded()?;
        let kind = match keyword.kind {
            Kind::Fixed(For) => StepKind::For(first),
            Kind::Fixed(While) => StepKind::While(first),
            _ => {
                let mut branches = vec![first];
                while self.eat(Elif) {
                    branches.push(self.guarded()?);
                }
                let otherwise = self.after(Else, Self::block)?.unwrap_or_default();
                StepKind::If { branches, otherwise }
            }
        };
        Ok(Step { kind, span: self.span_from(keyword.span) })
    }

    fn guarded(&mut self) -> Parsed<Guarded> {
        if !self.at(OpenParen) {
            let error = self.describe_unexpected("`(`");
            return Err(self.report(error.with_hint("put the condition in parentheses")));
        }
        let opener = self.advance().span;
        let condition = self.formula()?;
        self.close(opener, CloseParen, "`)`")?;
        Ok(Guarded { condition, body: self.block()? })
    }

    fn block(&mut self) -> Parsed<Body> {
        let opener = self.expect(OpenBrace)?;
        let body = if self.at(CloseBrace) { Vec::new() } else { self.body()? };
        self.close(opener, CloseBrace, "`;` or `}`")?;
        Ok(body)
    }

    /// Branches joined by `|||`, or by the tighter `|&|`; just the steps if there is only one.
    fn fork(&mut self, join: Join) -> Parsed<Body> {
        let start = self.peek().span;
        let mut branches = match join {
            Join::First => self.separated(ForkFirst, |parser| parser.fork(Join::All))?,
            Join::All => self.separated(ForkAll, Self::branch)?,
        };
        if branches.len() == 1 {
            return Ok(branches.remove(0));
        }
        Ok(vec![Step { kind: StepKind::Fork(join, branches), span: self.span_from(start) }])
    }

    fn branch(&mut self) -> Parsed<Body> {
        if !self.at_parenthesised_body() {
            return Ok(vec![self.simple_step()?]);
        }
        let opener = self.advance().span;
        let body = self.nested(Self::body)?;
        self.close(opener, CloseParen, "`;` or `)`")?;
        Ok(body)
    }

    /// Tells `(a; !b)` from `(X > 2)` by looking for a token that no formula has.
    fn at_parenthesised_body(&self) -> bool {
        if !self.at(OpenParen) {
            return false;
        }
        let (mut parentheses, mut braces) = (0_usize, 0_usize);
        for distance in 0..self.tokens.len() - self.next {
            match self.fixed(distance) {
                Some(Dot) => break,
                Some(OpenBrace) => braces += 1,
                Some(CloseBrace) => braces = braces.saturating_sub(1),
                _ if braces > 0 => {}
                Some(OpenParen) => parentheses += 1,
                Some(CloseParen) if parentheses == 1 => break,
                Some(CloseParen) => parentheses -= 1,
                Some(Semicolon | ForkAll | ForkFirst | Bang | BangBang | Question)
                | Some(If | For | While) => return true,
                Some(Plus | Minus) if self.at_non_number(distance + 1) => return true,
                _ => {}
            }
        }
        false
    }

    /// Tells the sign in `-X < 3` from the prefix in `-X`.
    fn at_signed_operand(&self) -> bool {
        let is_operator = |token| {
            matches!(
                token,
                Plus | Minus | Star | Slash | Div | Mod | Power | Unify | Equal | NotEqual
            ) || matches!(token, Less | LessOrEqual | Greater | GreaterOrEqual)
        };
        matches!(self.peek_ahead(1).kind, Kind::Number | Kind::Variable)
            && self.fixed(2).is_some_and(is_operator)
    }

    fn simple_step(&mut self) -> Parsed<Step> {
        use StepOperator::*;
        let start = self.peek().span;
        let (prefix, length) = match (self.fixed(0), self.fixed(1)) {
            (Some(Bang), _) => (Achieve, 1),
            (Some(BangBang), _) => (AchieveNewFocus, 1),
            (Some(Question), _) => (Test, 1),
            (Some(Plus | Minus), None) if self.at_signed_operand() => (Action, 0),
            (Some(Plus), Some(Plus)) => (AddNewFocus, 2),
            (Some(Plus), Some(Less)) => (Add, 2),
            (Some(Plus), Some(Greater)) => (AddLast, 2),
            (Some(Plus), _) => (Add, 1),
            (Some(Minus), Some(Plus)) => (Replace, 2),
            (Some(Minus), Some(Minus)) => (DeleteNewFocus, 2),
            (Some(Minus), _) => (Delete, 1),
            _ if self.at_step() => (Action, 0),
            _ => return Err(self.unexpected("a step")),
        };
        self.next += length;
        let term = match prefix {
            Achieve | AchieveNewFocus => self.literal()?.into(),
            _ => self.formula()?,
        };
        let span = self.span_from(start);
        let operator = match (prefix, &term.kind) {
            (_, TermKind::Number(_) | TermKind::String(_)) => {
                let hint = "a step is an action, a goal, a change of belief or a comparison";
                return Err(self.fail(span, "this value is not a step", hint));
            }
            (Action, TermKind::Relation(..)) => Constraint,
            (Action, TermKind::Literal(literal)) if literal.is_dotted() => InternalAction,
            (_, TermKind::Literal(call)) if call.name().is_some_and(|n| n.starts_with('.')) => {
                return Err(self.fail(start, "an internal action takes no prefix", "remove it"));
            }
            (Test | AddNewFocus | DeleteNewFocus | Replace, TermKind::Plan(_)) => {
                let hint = "`+` and `+>` add a plan, and `-` removes it";
                return Err(self.fail(start, "this prefix does not apply to a plan", hint));
            }
            _ => prefix,
        };
        Ok(Step { kind: StepKind::Simple(operator, term), span })
    }

    /// `{…}` as a term.
    pub(super) fn braces(&mut self) -> Parsed<Term> {
        let opener = self.advance().span;
        let changes_belief = matches!(self.fixed(0), Some(Plus | Minus)) && self.at_literal(1);
        let kind = if self.at(CloseBrace) {
            TermKind::Body(Vec::new())
        } else if self.at_goal_plan() || changes_belief {
            self.braces_from_trigger()?
        } else {
            self.body_or_rule()?
        };
        self.close(opener, CloseBrace, "`}`")?;
        Ok(Term { kind, span: self.span_from(opener) })
    }

    fn braces_from_trigger(&mut self) -> Parsed<TermKind> {
        let mut plan = Box::new(self.plan_head()?);
        if plan.label.is_some() || plan.context.is_some() || self.at(Arrow) {
            plan.body = self.after(Arrow, Self::body)?.unwrap_or_default();
            plan.span = self.span_from(plan.span);
            return Ok(TermKind::Plan(plan));
        }
        let trigger = plan.trigger;
        let operator = match (trigger.operator, trigger.kind) {
            (TriggerOperator::Add, TriggerKind::Belief) => StepOperator::Add,
            (TriggerOperator::Delete, TriggerKind::Belief) => StepOperator::Delete,
            _ => return Ok(TermKind::Trigger(Box::new(trigger))),
        };
        let kind = StepKind::Simple(operator, trigger.literal.into());
        let mut body = vec![Step { kind, span: trigger.span }];
        if self.eat(Semicolon) && self.at_step() {
            body.append(&mut self.body()?);
        }
        Ok(TermKind::Body(body))
    }

    fn body_or_rule(&mut self) -> Parsed<TermKind> {
        let steps = self.body()?;
        if !self.at(Neck) {
            return Ok(TermKind::Body(steps));
        }
        let head = match &steps[..] {
            [Step { kind: StepKind::Simple(_, head), .. }] => head_literal(head),
            _ => None,
        };
        let neck = self.advance().span;
        let Some(head) = head else {
            return Err(self.fail(neck, "a rule needs one literal before `:-`", "remove the rest"));
        };
        let body = self.condition()?;
        Ok(TermKind::Rule(Box::new(Rule { span: self.span_from(head.span), head, body })))
    }
}

fn head_literal(term: &Term) -> Option<Literal> {
    match &term.kind {
        TermKind::Variable(name) => Some(Literal::variable(name.clone(), term.span)),
        _ => term.as_literal().cloned(),
    }
}
