//! Holding edits against the draft that they revise. This is the one check for clashes, and the
//! command path makes it on the state to which it appends.

use std::{collections::HashSet, sync::LazyLock};

use chrono::NaiveDate;

use super::{
    Edit, Edits,
    finder::{Finder, shown},
    indication, requoting,
};
use crate::{
    Refusal,
    artifact::{Artifact, ArtifactKind, Attachment, Citation, Decision, PoamItem},
    content::ERASED,
    effect::{Clash, Effect, Fault, Replaced},
    row::{Findings, Row},
};

/// What the rules need to know besides the row.
pub struct Setting<'a> {
    /// This and `findings` may be excerpts, with only the rows that the edits name.
    pub draft: &'a Artifact,
    /// The number that the revision will have.
    pub revision: u32,
    /// For a maturity rating, the gap analysis under it.
    pub findings: Findings<'a>,
    pub today: NaiveDate,
    pub by: &'a str,
    /// Only progress on the plan can be recorded.
    pub is_closed: bool,
    /// An approval rests on the draft.
    pub is_relied_on: bool,
    /// The files that came with the command.
    pub attachments: Vec<Attachment>,
}

/// Edits that have found their rows. The caller checks what takes the documents or the catalog,
/// and then asks for the verdict.
pub struct Vetting<'a> {
    kind: ArtifactKind,
    entries: Vec<Entry<'a>>,
}

/// An edit with its row, or what is wrong with it.
pub(super) type Entry<'a> = Result<(&'a dyn Row, Edit), String>;

impl<'a> Vetting<'a> {
    pub fn new(Edits { artifact: kind, rows }: Edits, draft: &'a Artifact) -> Self {
        let (finder, mut taken) = (Finder::new(draft, &rows), HashSet::new());
        let entries = rows.into_iter().map(|edit| {
            let row: &dyn Row = match edit.add {
                true if kind == ArtifactKind::Poam => &*NEW_ITEM,
                true => return Err("only the plan takes new rows".into()),
                false => finder.find(&edit)?,
            };
            let found = match edit.add || taken.insert(row.key()) {
                true => well_formed(row, edit),
                false => Err("it is edited twice, so keep one of the two".into()),
            };
            found.map(|edit| (row, edit)).map_err(|fault| format!("{}: {fault}", row.key()))
        });
        let mut entries: Vec<_> = entries.collect();
        indication::apply(draft, &mut entries);
        Self { kind, entries }
    }

    /// Each edit that has passed so far, with its place in the command.
    pub fn edits(&mut self) -> Vec<(usize, &mut Edit)> {
        let entries = self.entries.iter_mut().enumerate();
        entries.filter_map(|(at, it)| Some((at, &mut it.as_mut().ok()?.1))).collect()
    }

    pub fn refuse(&mut self, at: usize, fault: impl std::fmt::Display) {
        if let Ok((row, _)) = &self.entries[at] {
            self.entries[at] = Err(format!("{}: {fault}", row.key()));
        }
    }

    /// The edits that change something, as they are to be stored.
    pub fn verdict(self, setting: &Setting, effect: &mut Effect) -> Result<Edits, Refusal> {
        let (kind, mut rows, mut replaced) = (self.kind, Vec::new(), Vec::new());
        let mut wants_files = false;
        for (at, entry) in (0..).zip(self.entries) {
            let is_confirmed = entry.as_ref().is_ok_and(|(_, edit)| edit.confirm);
            let vetted = entry.and_then(|(row, edit)| {
                let vetted = vet(kind, row, edit, setting, &mut wants_files);
                vetted.map(|it| (row, it)).map_err(|fault| format!("{}: {fault}", row.key()))
            });
            match vetted {
                Err(message) => effect.faults.push(Fault { edit: at, message }),
                Ok((_, Vetted::Nothing)) => {}
                Ok((row, Vetted::Clash)) => effect.clashes.push(Clash::on(at, row)),
                Ok((row, Vetted::Change(mut edit))) => {
                    if edit.add {
                        let before = rows.iter().filter(|it: &&Edit| it.add).count();
                        let number = (before > 0).then(|| format!(".{}", before + 1));
                        edit.id = format!("ADD-{}{}", setting.revision, number.unwrap_or_default());
                    }
                    let is_theirs = row.decision().is_some_and(|it| it.by != setting.by);
                    let unsettles =
                        is_theirs && (requoting::moves_basis(&edit) || !edit.drop_notes.is_empty());
                    let replaces = edit.withdraw || edit.decides(kind) || unsettles;
                    replaced.extend(
                        Replaced::on(row)
                            .filter(|_| replaces && !is_confirmed && !setting.is_closed),
                    );
                    rows.push(*edit);
                }
            }
        }
        if let Some(refusal) = effect.refusal() {
            return Err(refusal);
        }
        if !setting.attachments.is_empty() && !wants_files {
            return Err(Refusal::InvalidRow("files go with an item that is closed".into()));
        }
        (effect.changed, effect.replaced) = (Some(rows.len() as u32), replaced);
        Ok(Edits { artifact: kind, rows })
    }
}

static NEW_ITEM: LazyLock<PoamItem> = LazyLock::new(|| PoamItem::blank("the new item"));

/// The edit in the draft's own spelling, with a confirmation spelled out as what it confirms.
fn well_formed(row: &dyn Row, sent: Edit) -> Result<Edit, String> {
    let is_ours = sent.basis.is_some() || sent.by_controls.is_some() || sent.adjusts || sent.afresh;
    if is_ours || sent.criteria.is_some() || !sent.attachments.is_empty() {
        return Err("an edit cannot set its own basis, criteria or attachments".into());
    }
    let Edit { id, framework, .. } = Edit::of(row.key());
    let mut edit = Edit { id, framework, reason: sent.reason.trim().into(), ..sent };
    if let Some(previous) = row.review().previous.as_ref().filter(|_| edit.confirm)
        && row.decision().is_none()
    {
        let given = std::mem::replace(&mut edit.values, previous.values.clone());
        edit.values.extend(given.into_iter().filter(|(_, value)| !value.is_null()));
        edit.reason = match &*edit.reason {
            "" if previous.reason == ERASED => {
                return Err("its reason was erased, so give one again".into());
            }
            "" => previous.reason.clone(),
            again if previous.reason == ERASED => again.into(),
            again => format!("{} ({again})", previous.reason),
        };
        if edit.values.values().any(|value| value == ERASED) {
            return Err("its words were erased, so write them again".into());
        }
        edit.citations.extend(previous.with.citations.iter().cloned());
        let is_there = |it: &&Citation| row.citations().is_some_and(|quotes| quotes.contains(it));
        edit.drop_citations.extend(previous.with.drop_citations.iter().filter(is_there).cloned());
        edit.attachments.clone_from(&previous.with.attachments);
    }
    edit.values.retain(|_, value| !value.is_null());
    if edit.accept {
        edit = row
            .finding()
            .ok_or("only a row of the gap analysis has a suggestion")?
            .accepted(edit)?;
    }
    for name in edit.values.keys().cloned().collect::<Vec<_>>() {
        let Some(field) = row.fields().iter().find(|field| field.name == name) else {
            let known: Vec<_> = row.fields().iter().map(|field| field.name).collect();
            let name = Some(shown(&name)).filter(|it| *it == name).unwrap_or("of that name");
            return Err(format!("it has no field {name}; its fields are {}", known.join(", ")));
        };
        let value = field.canonical(&edit.text(&name).unwrap_or_default())?;
        edit.values.insert(name, value);
    }
    if edit.withdraw && (edit.confirm || !edit.values.is_empty()) {
        return Err("a decision cannot be taken back and made in one edit".into());
    }
    let has_notes = edit.fieldwork.is_some() || !edit.drop_notes.is_empty();
    if row.citations().is_none()
        && (edit.changes_quotes() || has_notes || !edit.keep_citations.is_empty())
    {
        return Err("only a row of the gap analysis has quotes, notes and fieldwork".into());
    }
    Ok(edit)
}

enum Vetted {
    Nothing,
    Clash,
    Change(Box<Edit>),
}

fn vet(
    kind: ArtifactKind,
    row: &dyn Row,
    mut edit: Edit,
    setting: &Setting,
    wants_files: &mut bool,
) -> Result<Vetted, String> {
    let mark = row.review().seen.unwrap_or_default();
    let has_moved = edit.seen.take().is_some_and(|seen| seen.trim() != mark.to_string());
    let may_clash = edit.may_clash(kind);
    if let Some(why) = row.locked() {
        return Err(why.into());
    }
    let standing = complete(row, &mut edit, setting);
    let clashes = has_moved && (may_clash || edit.may_clash(kind));
    let only_quotes = (edit.changes_quotes() || !edit.keep_citations.is_empty())
        && !(edit.decides(kind) || edit.withdraw);
    if edit.reason.is_empty()
        && (edit.fieldwork.is_some() || !(only_quotes || edit.adjusts || edit.confirm))
    {
        return Err("a decision needs a reason".into());
    }
    if std::mem::take(&mut edit.confirm) {
        match (row.decision(), &row.review().previous) {
            _ if clashes => return Ok(Vetted::Clash),
            (Some(_), _) => return Ok(Vetted::Nothing),
            (None, None) => return Err("it has no earlier decision to confirm".into()),
            (None, Some(_)) => {}
        }
    }
    if standing == "closed" && kind == ArtifactKind::Poam {
        edit.attachments.extend(setting.attachments.iter().cloned());
        *wants_files = true;
    }
    let left = without_what_stands(kind, row, edit, setting);
    if clashes && !matches!(left, Ok(None)) {
        return Ok(Vetted::Clash);
    }
    let Some(edit) = left? else { return Ok(Vetted::Nothing) };
    for field in row.fields() {
        let Some(value) = edit.text(field.name).filter(|it| *it != row.value(field.name)) else {
            continue;
        };
        if field.beside.is_some_and(|status| status != standing) && !value.is_empty() {
            return Err(field.needs_its_status());
        }
        if setting.is_closed && !field.is_progress {
            let noun = field.noun();
            return Err(format!("the plan was approved and closed, so {noun} stays as it is"));
        }
    }
    if setting.is_closed && edit.withdraw {
        return Err("the plan was approved and closed, so its decisions stay as they are".into());
    }
    row.check(&edit, setting)?;
    let afresh = row.review().stale && edit.decides(kind);
    Ok(Vetted::Change(Box::new(Edit { basis: Some(mark.basis), afresh, ..edit })))
}

/// Adds what an edit leaves unsaid, and gives the headline that the row would then have.
fn complete(row: &dyn Row, edit: &mut Edit, setting: &Setting) -> String {
    if let Some(fieldwork) = &mut edit.fieldwork {
        fieldwork.date.get_or_insert(setting.today);
    }
    row.interpret(edit);
    let headline = row.fields()[0].name;
    let standing = edit.text(headline).unwrap_or_else(|| row.value(headline));
    let mut companions = row.fields().iter().filter(|field| field.beside == Some(&standing));
    if companions.any(|field| edit.values.contains_key(field.name)) {
        edit.values.insert(headline.into(), standing.clone().into());
        row.interpret(edit);
    }
    let is_apart = |name: &String| row.fields().iter().any(|it| it.is_apart && it.name == name);
    edit.adjusts = !edit.confirm && !edit.values.is_empty() && edit.values.keys().all(is_apart);
    standing
}

/// Nothing, when the row already is as the edit would make it.
fn without_what_stands(
    kind: ArtifactKind,
    row: &dyn Row,
    mut edit: Edit,
    setting: &Setting,
) -> Result<Option<Edit>, String> {
    let is_same_note = |it: &Decision| {
        it.by == setting.by && it.reason == edit.reason && it.fieldwork == edit.fieldwork
    };
    let is_new_note = edit.is_note(kind) && !row.notes().iter().any(is_same_note);
    requoting::settle(row, &mut edit)?;
    if !edit.drop_notes.iter().all(|it| row.notes().iter().any(|note| note.revision == *it)) {
        return Err("it has no such note to take out".into());
    }
    let is_stale = row.review().previous.as_ref().is_some_and(|it| !it.earlier);
    let has_news = edit.changes_quotes()
        || !edit.keep_citations.is_empty()
        || is_new_note && edit.fieldwork.is_some()
        || !edit.drop_notes.is_empty()
        || !edit.attachments.is_empty()
        || edit.values.keys().any(|name| edit.text(name) != Some(row.value(name)));
    let has_same_reason = row.last_word().is_some_and(|it| it.reason == edit.reason);
    let changes = if edit.withdraw {
        row.decision().is_some() || is_stale || row.review().is_adjusted
    } else if !edit.decides(kind) {
        is_new_note
    } else if kind.is_judged() || setting.is_closed {
        !has_same_reason
    } else {
        // Saving a form as it stands marks it as reviewed, which is not worth anybody's approval.
        is_stale || !(has_same_reason || setting.is_relied_on || kind == ArtifactKind::Documents)
    };
    Ok((has_news || changes).then_some(edit))
}
