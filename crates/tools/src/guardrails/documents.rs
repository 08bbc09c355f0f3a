//! Every file is accounted for, and an unreadable one never becomes "no evidence".

use std::collections::{HashMap, HashSet};

use attesta_catalog::Catalog;
use attesta_domain::{
    artifact::{Coverage, DocumentStatus, Documents, Evidence, Soa},
    tools::Reading,
};
use attesta_governance::redact;
use attesta_knowledge::Document;

use super::{
    Verdict, among, exactly,
    findings::SoaControls,
    includes,
    mappings::{Key, with_flag},
    require,
};

pub(crate) fn accounted_for(draft: &mut Documents, files: &[Reading]) -> Verdict {
    let rule = "The rows must be exactly the assessment's documents";
    exactly(draft.documents.iter().map(|row| row.id), files.iter().map(|file| file.id), rule)?;
    let files: HashMap<_, _> = files.iter().map(|file| (file.id, file)).collect();
    for row in &mut draft.documents {
        let file = files[&row.id];
        let (status, cause) = match file {
            Reading { unreadable: Some(cause), .. } => (DocumentStatus::Unreadable, Some(cause)),
            Reading { same_text_as: Some(_), .. } => (DocumentStatus::Duplicate, None),
            Reading { warning, .. } => (DocumentStatus::Read, warning.as_ref()),
        };
        require(row.status == status, "A document's status must be what reading it gave", row.id)?;
        row.reason = with_flag(row.reason.as_deref(), cause.map(String::as_str));
        row.flag = with_flag(row.flag.as_deref(), file.instruction.as_deref());
        row.duplicate_of = file.same_text_as.filter(|_| status == DocumentStatus::Duplicate);
        (row.name, row.pages, row.words) = (file.name.clone(), file.pages, file.words);
    }
    Ok(())
}

pub(crate) fn coverage(draft: &mut Coverage, catalog: &Catalog, files: &[Document]) -> Verdict {
    let mut totals = HashMap::<&str, u32>::new();
    for control in catalog.controls().iter().filter(|control| !control.deprecated) {
        *totals.entry(&control.domain).or_default() += 1;
    }
    let domains = draft.domains.iter().map(|row| row.domain.as_str());
    among(domains, |domain| totals.contains_key(domain), "The domains must be the catalog's")?;
    for row in &mut draft.domains {
        let in_domain = |id: &&String| {
            catalog.control(id).is_some_and(|it| it.id == **id && it.domain == row.domain)
        };
        among(
            &row.controls,
            in_domain,
            "A domain's controls must be those that the catalog gives it",
        )?;
        row.total = totals[row.domain.as_str()];
    }
    only_known_files(draft.domains.iter().flat_map(|row| &row.documents), files)
}

pub(crate) fn evidence(draft: &mut Evidence, soa: &Soa, files: &[Document]) -> Verdict {
    let controls = SoaControls::of(soa);
    let rule = "The rows must be the controls of the Statement of Applicability";
    let rows = among(draft.controls.iter().map(|row| &*row.id), |id| controls.has(id), rule)?;
    includes(&rows, controls.applicable(), rule)?;
    for request in &draft.requests {
        among(&request.controls, |id| controls.has(id), rule)?;
    }
    let listed: HashSet<_> = soa.requirements.iter().map(|it| Key(&it.framework, &it.id)).collect();
    among(
        draft.requirements.iter().map(|row| Key(&row.framework, &row.id)),
        |key| listed.contains(key),
        "The requirements must be those of the Statement of Applicability",
    )?;
    only_known_files(draft.requirements.iter().flat_map(|row| &row.documents), files)?;
    let unreadable = files.iter().filter(|file| file.text.is_err());
    draft.unreadable = unreadable.map(|file| file.name.clone()).collect();
    Ok(())
}

fn only_known_files<'a>(
    mut named: impl Iterator<Item = &'a String>,
    files: &[Document],
) -> Verdict {
    // An agent knows a file by the name that left the gateway, which was redacted.
    let known: HashSet<_> = files.iter().map(|file| redact(&file.name)).collect();
    let rule = "A draft names only the assessment's own documents";
    named.try_for_each(|name| require(known.contains(name.as_str()), rule, name))
}
