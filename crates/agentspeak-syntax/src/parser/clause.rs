//! Files, directives, beliefs, rules, goals and plans, and recovery between them.

use diagnostic::{Diagnostic, Span};

use super::{Parsed, Parser, Reported};
use crate::ast::{
    Clause, Directive, Functor, Item, Literal, Plan, Rule, StepKind, Trigger, TriggerKind,
    TriggerOperator,
};
use crate::lexer::{Fixed, Fixed::*, Kind};

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Vec<Item> {
        self.sequence(|_| false, Self::item)
    }

    /// Applies `rule` until `is_over` or the text ends, skipping what it cannot read.
    fn sequence<T>(
        &mut self,
        is_over: fn(&Self) -> bool,
        rule: fn(&mut Self) -> Parsed<T>,
    ) -> Vec<T> {
        let mut parts = Vec::new();
        while self.peek().kind != Kind::End && !is_over(self) {
            let start = self.next;
            match rule(self) {
                Ok(part) => parts.push(part),
                Err(Reported) => self.skip_clause(start),
            }
        }
        parts
    }

    /// Moves past the clause or directive that starts at token `start`.
    fn skip_clause(&mut self, start: usize) {
        let is_directive = self.tokens[start].kind == Kind::Fixed(OpenBrace);
        let last = if is_directive { CloseBrace } else { Dot };
        while self.peek().kind != Kind::End {
            let starts_anew = self.at_goal_plan() && self.at_left_margin();
            if (self.next > start && starts_anew) || self.advance().kind == Kind::Fixed(last) {
                return;
            }
        }
    }

    /// Whether what comes next can only be the start of a plan.
    pub(super) fn at_goal_plan(&self) -> bool {
        matches!(
            (self.fixed(0), self.fixed(1)),
            (Some(At | Caret), _) | (Some(Plus | Minus), Some(Bang | Question))
        )
    }

    fn item(&mut self) -> Parsed<Item> {
        let clause = match self.fixed(0) {
            Some(OpenBrace) => return self.nested(Self::directive).map(Item::Directive),
            Some(At | Plus | Minus | Caret) => Clause::Plan(Box::new(self.plan()?)),
            Some(Bang) => self.initial_goal()?,
            _ if self.at_literal(0) => self.belief_or_rule()?,
            _ => return Err(self.stray_step("a belief, rule, goal or plan")),
        };
        Ok(Item::Clause(clause))
    }

    fn directive(&mut self) -> Parsed<Directive> {
        let opener = self.advance().span;
        if self.text(self.peek()) == "end" {
            return Err(self.fail(self.peek().span, "`{end}` has no `{begin …}`", "remove it"));
        }
        let has_block = self.text(self.peek()) == "begin";
        self.next += usize::from(has_block);
        if self.peek().kind != Kind::Atom {
            return Err(self.unexpected("a directive, such as `include(\"file.asl\")`"));
        }
        let call = self.literal()?;
        self.close(opener, CloseBrace, "`}`")?;
        if !has_block {
            return Ok(Directive { call, block: None });
        }
        let at_end =
            |parser: &Self| parser.at(OpenBrace) && parser.text(parser.peek_ahead(1)) == "end";
        let block = self.sequence(at_end, Self::item);
        if !at_end(self) {
            return Err(self.fail(call.span, "this block is never closed", "end it with `{end}`"));
        }
        self.next += 2;
        self.expect(CloseBrace)?;
        Ok(Directive { call, block: Some(block) })
    }

    fn initial_goal(&mut self) -> Parsed<Clause> {
        let bang = self.advance().span;
        let goal = self.named_literal("goal")?;
        if self.at(Arrow) || self.at(Colon) {
            return Err(self.fail(
                bang,
                "a plan for a goal starts with `+!`",
                "put `+` before `!`",
            ));
        }
        self.end_clause("`.`")?;
        Ok(Clause::Goal(goal))
    }

    fn belief_or_rule(&mut self) -> Parsed<Clause> {
        let head = self.named_literal("belief")?;
        if self.at(Arrow) || self.at(Colon) {
            let hint = "start it with `+!` for a goal or `+` for a belief; a rule uses `:-`";
            return Err(self.fail(head.span, "this plan has no trigger", hint));
        }
        let body = self.after(Neck, Self::condition)?;
        self.end_clause(if body.is_some() { "`&`, `|` or `.`" } else { "`.`" })?;
        Ok(match body {
            Some(body) => Clause::Rule(Rule { span: self.span_from(head.span), head, body }),
            None => Clause::Belief(head),
        })
    }

    fn named_literal(&mut self, role: &str) -> Parsed<Literal> {
        let literal = self.literal()?;
        if let Functor::Variable(_) = literal.functor {
            let hint = match self.fixed(0) {
                Some(Unify) => "steps belong in a plan; does the one above end too early?",
                _ => "a name starts with a small letter",
            };
            return Err(self.fail(literal.span, &format!("a variable cannot be a {role}"), hint));
        }
        Ok(literal)
    }

    pub(super) fn plan(&mut self) -> Parsed<Plan> {
        let mut plan = self.plan_head()?;
        if let Some(label @ Literal { functor: Functor::Variable(_), .. }) = &plan.label {
            let hint = "a name starts with a small letter";
            return Err(self.fail(label.span, "a variable cannot be a label", hint));
        }
        plan.goal_condition = self.after(GoalCondition, Self::condition)?;
        let body = self.after(Arrow, Self::body)?;
        self.end_clause(match (&body, &plan.context) {
            (Some(_), _) => "`;` or `.`",
            (None, Some(_)) => "`&`, `|`, `<-` or `.`",
            (None, None) => "`:`, `<-` or `.`",
        })?;
        plan.span = self.span_from(plan.span);
        plan.body = body.unwrap_or_default();
        if let Some(StepKind::Simple(_, first)) = plan.body.first().map(|step| &step.kind)
            && first.as_atom() == Some("true")
        {
            plan.body.remove(0);
        }
        if self.at(OpenBrace)
            && matches!(self.fixed(1), Some(At | Plus | Minus | Caret | CloseBrace))
        {
            plan.sub_plans = self.nested(Self::sub_plans)?;
        }
        Ok(plan)
    }

    fn sub_plans(&mut self) -> Parsed<Vec<Plan>> {
        let opener = self.advance().span;
        let plans = self.sequence(|parser| parser.at(CloseBrace), Self::plan);
        self.close(opener, CloseBrace, "a plan or `}`")?;
        Ok(plans)
    }

    /// A plan's label, trigger and context.
    pub(super) fn plan_head(&mut self) -> Parsed<Plan> {
        let start = self.peek().span;
        Ok(Plan {
            label: self.after(At, Self::label)?,
            trigger: self.trigger()?,
            context: self.after(Colon, Self::condition)?,
            goal_condition: None,
            body: Vec::new(),
            sub_plans: Vec::new(),
            span: self.span_from(start),
        })
    }

    fn label(&mut self) -> Parsed<Literal> {
        let token = self.peek();
        let functor = match token.kind {
            Kind::Atom => Functor::Atom(self.text(token).into()),
            Kind::Variable => Functor::Variable(self.text(token).into()),
            Kind::Fixed(OpenBracket) => Functor::Atom("".into()),
            _ => return Err(self.unexpected("the label's name")),
        };
        self.next += usize::from(!self.at(OpenBracket));
        let annotations = self.annotations()?;
        let span = self.span_from(token.span);
        Ok(Literal { functor, annotations, ..Literal::new("", Vec::new(), span) })
    }

    pub(super) fn trigger(&mut self) -> Parsed<Trigger> {
        let operator = match self.fixed(0) {
            Some(Plus) => TriggerOperator::Add,
            Some(Minus) => TriggerOperator::Delete,
            Some(Caret) => TriggerOperator::GoalState,
            _ => return Err(self.unexpected("a trigger, such as `+!goal` or `+belief`")),
        };
        let start = self.advance().span;
        let kind = match self.fixed(0) {
            Some(Bang) => TriggerKind::Achieve,
            Some(Question) => TriggerKind::Test,
            _ => TriggerKind::Belief,
        };
        self.next += usize::from(kind != TriggerKind::Belief);
        let literal = self.literal()?;
        Ok(Trigger { operator, kind, literal, span: self.span_from(start) })
    }

    fn end_clause(&mut self, expected: &str) -> Parsed<()> {
        let token = self.peek();
        if self.eat(Dot) || (self.may_end_without_dot && token.kind == Kind::End) {
            return Ok(());
        }
        let starts_clause =
            self.at_literal(0) || matches!(self.fixed(0), Some(Plus | Minus | Bang | OpenBrace));
        if token.kind == Kind::End
            || self.at_goal_plan()
            || (starts_clause && self.at_left_margin())
        {
            // The next clause is intact, so go on as if the full stop were there.
            self.report_missing(Dot);
            return Ok(());
        }
        Err(self.stray_step(expected))
    }

    /// Reports that `fixed` should follow the last token read, or stand in place of that `;`.
    pub(super) fn report_missing(&mut self, fixed: Fixed) {
        let last = self.previous_span();
        let (span, hint) = match (fixed, self.source.slice(last)) {
            (Dot, ";") => (last, "the last step of a plan ends in `.`, not `;`"),
            (Dot, _) => (Span { start: last.end, ..last }, "every clause ends with a full stop"),
            _ => (Span { start: last.end, ..last }, "steps are separated by `;`"),
        };
        self.fail(span, &format!("missing `{}`", fixed.text()), hint);
    }

    fn stray_step(&mut self, expected: &str) -> Reported {
        let error = self.describe_unexpected(expected);
        let in_body = expected.contains(';');
        let hint = match self.fixed(0) {
            Some(Comma) if in_body => "steps are separated by `;`",
            Some(Comma) if expected.contains('&') => "conditions are joined by `&`",
            Some(Colon | Arrow) if in_body && error.hint.is_none() => {
                "if a new plan starts on this line, end the one above with `.`"
            }
            Some(Neck) if !in_body => "a plan's body follows `<-`",
            Some(Semicolon) if expected.contains("<-") => "a plan's body follows `<-`",
            Some(Semicolon) if expected.contains('|') => "\"or\" is `|`",
            Some(Semicolon | Question | BangBang | If | For | While) if !in_body => {
                "steps belong in a plan; does the one above end with `.` too early?"
            }
            _ => return self.report(error),
        };
        self.report(Diagnostic { hint: Some(hint.into()), ..error })
    }
}
