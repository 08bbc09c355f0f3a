//! How people reshape the plan: adding, merging and dropping items, and writing milestones.

use std::collections::{BTreeSet, HashMap};

use super::{Artifact, ItemStatus, Milestone, Poam, PoamItem, RequirementId};
use crate::{
    revision::{Edit, Setting},
    scope::parse_day,
};

/// What it takes to merge other items into one. It is worked out on reading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Editing {
    /// The fields that a person set, which a merge leaves alone.
    pub(super) by_hand: BTreeSet<String>,
    /// How many controls and requirements it had before others were merged into it.
    own: Option<(usize, usize)>,
}

pub(super) fn lines_of(milestones: &[Milestone]) -> String {
    let lines = milestones.iter().map(|it| format!("{} {}", it.due, it.title));
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn milestones_in(text: &str) -> Result<Vec<Milestone>, &'static str> {
    let milestone = |line: &str| {
        let (day, title) = line.trim().split_once(char::is_whitespace)?;
        let due = parse_day(day.trim_end_matches([':', ',', ';'])).ok()?;
        Some(Milestone { title: title.trim().into(), due })
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let mut milestones: Vec<_> = lines
        .map(milestone)
        .collect::<Option<_>>()
        .ok_or("each milestone is a line of its own, such as `2026-06-30 Hold the first review`")?;
    milestones.sort_by_key(|it| it.due);
    Ok(milestones)
}

impl PoamItem {
    /// The item that a person's first edit fills in.
    pub(crate) fn blank(id: &str) -> Self {
        Self { id: id.into(), added: true, ..Self::default() }
    }

    /// A merge is the dropped item's decision, so it makes no decision on the other stale.
    pub(super) fn own_findings(&self) -> (&[String], &[RequirementId]) {
        let (controls, requirements) =
            self.editing.own.unwrap_or((self.controls.len(), self.requirements.len()));
        (&self.controls[..controls], &self.requirements[..requirements])
    }

    /// Of the item as `edit` leaves it.
    pub(super) fn check_editing(&self, edit: &Edit, setting: &Setting) -> Result<(), &'static str> {
        if edit.add && ["title", "action", "owner", "due"].iter().any(|it| edit.text(it).is_none())
        {
            return Err("a new item needs a title, an action, an owner and a due date");
        }
        if let Some(lines) = edit.text("milestones")
            && milestones_in(&lines)?.iter().any(|it| it.due > self.due)
        {
            return Err("a milestone cannot come after the item's due date");
        }
        let Artifact::Poam(plan) = setting.draft else { return Ok(()) };
        let was_dropped = plan.dropped.iter().any(|it| it.id == self.id);
        if setting.is_closed && (was_dropped || self.status == ItemStatus::Dropped) {
            return Err("the plan was approved and closed, so no item leaves or joins it");
        }
        match edit.text("merged_into").filter(|it| !it.is_empty()) {
            Some(id) if id == self.id || plan.items.iter().all(|it| it.id != id) => {
                Err("it can be merged only into another item of the plan, named by its id")
            }
            _ => Ok(()),
        }
    }

    fn absorb(&mut self, other: &Self) {
        fn add_new<T: Clone + PartialEq>(ours: &mut Vec<T>, theirs: &[T]) {
            theirs.iter().for_each(|it| ours.extend((!ours.contains(it)).then(|| it.clone())));
        }
        self.editing.own.get_or_insert((self.controls.len(), self.requirements.len()));
        add_new(&mut self.controls, &other.controls);
        add_new(&mut self.requirements, &other.requirements);
        add_new(&mut self.expected_evidence, &other.expected_evidence);
        self.grade = self.grade.into_iter().chain(other.grade).min();
        self.root_cause = self.root_cause.take().or(other.root_cause.clone());
        let is_open = |field: &str| !self.editing.by_hand.contains(field);
        for (field, ours, theirs) in [
            ("weakness", &mut self.weakness, &other.weakness),
            ("action", &mut self.action, &other.action),
        ] {
            if is_open(field) && !ours.contains(theirs) {
                *ours = format!("{ours}\n{theirs}").trim().into();
            }
        }
        if is_open("milestones") {
            let due = self.due;
            let theirs =
                other.milestones.iter().map(|it| Milestone { due: it.due.min(due), ..it.clone() });
            self.milestones.extend(theirs);
            self.milestones.sort_by_key(|it| it.due);
        }
        if is_open("title") {
            self.title = format!("{}; {}", self.title, other.title);
        }
        if is_open("severity") {
            self.severity = self.severity.min(other.severity);
        }
        if is_open("due") && other.due < self.due {
            self.due = other.due;
            self.milestones.iter_mut().for_each(|it| it.due = it.due.min(other.due));
        }
    }
}

impl Poam {
    /// Moves the dropped items out, each merged one into the item that takes it over. One whose
    /// taker has left the plan is open again, so that no finding goes without a word.
    pub(crate) fn settle(&mut self) {
        let positions: HashMap<_, _> =
            self.items.iter().enumerate().map(|(at, item)| (item.id.clone(), at)).collect();
        let taker = |items: &[PoamItem], at: usize| {
            let next = |at: &usize| positions.get(items[*at].merged_into.as_ref()?).copied();
            let mut chain = std::iter::successors(Some(at), next).take(items.len());
            chain.find(|at| items[*at].status != ItemStatus::Dropped)
        };
        for at in 0..self.items.len() {
            if self.items[at].merged_into.is_none() {
                continue;
            }
            match taker(&self.items, at) {
                Some(taker) => {
                    let merged = self.items[at].clone();
                    self.items[taker].absorb(&merged);
                }
                None => {
                    (self.items[at].status, self.items[at].merged_into) = (ItemStatus::Open, None)
                }
            }
        }
        self.dropped = self.items.extract_if(.., |it| it.status == ItemStatus::Dropped).collect();
    }
}
