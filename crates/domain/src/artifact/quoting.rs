//! A row's quotes, once people have dropped, cited and kept some.

use super::{Citation, GapRow};
use crate::revision::Laid;

impl GapRow {
    pub(super) fn lay_quotes(&mut self, work: &Laid) {
        for quote in work.dropped {
            quote.remove_from(&mut self.candidates);
            let Some(gone) = quote.remove_from(&mut self.citations) else { continue };
            self.bring_up_candidate(&gone);
            self.dropped.push(gone);
        }
        for quote in &work.cited {
            // 0.2.0, whose quotes have no place, showed the same words twice if anything differed.
            let is_alike = |it: &Citation| Citation { by: it.by.clone(), ..quote.clone() } == *it;
            let is_twin = |it: &&mut Citation| {
                quote.is_same_as(it) && (it.place.or(quote.place).is_some() || is_alike(it))
            };
            match self.citations.iter_mut().find(is_twin) {
                // A person's word on its stance and its points outranks the agent's.
                Some(twin) if quote.place.is_some() => {
                    if !twin.is_marked_as(quote) {
                        (twin.shows, twin.reports_nothing) = (quote.shows, quote.reports_nothing);
                    }
                    (twin.stance, twin.points) = (quote.stance, quote.points.clone());
                    (twin.by, twin.came_up) = (quote.by.clone(), false);
                }
                Some(_) => {}
                None => self.citations.push(quote.clone()),
            }
        }
        for quote in &work.kept {
            match self.citations.iter_mut().find(|it| quote.is_same_as(it)) {
                Some(same) => (same.by, same.came_up) = (quote.by.clone(), false),
                None => self.citations.push(quote.clone()),
            }
        }
        self.candidates.retain(|it| !self.citations.iter().any(|shown| shown.is_same_as(it)));
    }

    /// The best for one of the same points, or else the best of all.
    fn bring_up_candidate(&mut self, gone: &Citation) {
        let answers_it = |it: &Citation| it.points.iter().any(|point| gone.points.contains(point));
        let at = self.candidates.iter().position(answers_it).unwrap_or(0);
        if at < self.candidates.len() {
            self.citations.push(Citation { came_up: true, ..self.candidates.remove(at) });
        }
    }
}
