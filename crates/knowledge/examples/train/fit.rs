//! Logistic regression that also learns to put a right item first in its list.

use attesta_knowledge::training::Linear;

const STEPS: usize = 400;
const RATE: f32 = 0.05;

/// Each item's features, and whether it is right.
pub type List = Vec<(Vec<f32>, bool)>;

pub struct Losses {
    /// For each item's own probability.
    pub of_items: f32,
    /// For the chance that the list's first item is right.
    pub of_lists: f32,
    /// For the weights' size, with each feature at unit variance.
    pub of_weights: f32,
}

pub fn fit(lists: &[List], losses: &Losses) -> Linear {
    let items = || lists.iter().flatten().map(|it| &it.0);
    let (count, width) = (items().count() as f32, items().next().map_or(0, Vec::len));
    let means: Vec<f32> = (0..width).map(|at| items().map(|it| it[at] / count).sum()).collect();
    let variance = |at: usize| items().map(|it| (it[at] - means[at]).powi(2) / count).sum::<f32>();
    let spreads: Vec<_> = (0..width).map(|at| variance(at).sqrt().max(1e-4)).collect();
    let standard = |(features, is_right): &(Vec<f32>, bool)| {
        let scaled = features
            .iter()
            .zip(&means)
            .zip(&spreads)
            .map(|((it, mean), spread)| (it - mean) / spread);
        (scaled.chain([1.0]).collect(), *is_right)
    };
    let lists: Vec<List> = lists.iter().map(|list| list.iter().map(standard).collect()).collect();

    // Adam, with a rate that falls to nothing. The last weight is the bias.
    let [mut weights, mut moments, mut squares] = [(); 3].map(|()| vec![0.0_f32; width + 1]);
    for step in 0..STEPS {
        let mut slopes: Vec<_> = weights.iter().map(|it| 2.0 * losses.of_weights * it).collect();
        slopes[width] = 0.0;
        lists.iter().for_each(|list| add_slopes(list, &weights, losses, &mut slopes));
        for (at, slope) in slopes.into_iter().enumerate() {
            moments[at] += 0.1 * (slope - moments[at]);
            squares[at] += 0.05 * (slope * slope - squares[at]);
            weights[at] -= RATE * (1.0 - step as f32 / STEPS as f32) * moments[at]
                / (squares[at].sqrt() + 1e-6);
        }
    }
    let scaled: Vec<_> =
        weights.iter().zip(&spreads).map(|(weight, spread)| weight / spread).collect();
    let bias =
        weights[width] - scaled.iter().zip(&means).map(|(weight, mean)| weight * mean).sum::<f32>();
    Linear { weights: scaled, bias }
}

fn add_slopes(list: &List, weights: &[f32], losses: &Losses, slopes: &mut [f32]) {
    let score = |features: &[f32]| {
        features.iter().zip(weights).map(|(it, weight)| it * weight).sum::<f32>()
    };
    let odds: Vec<_> = list.iter().map(|it| score(&it.0).exp()).collect();
    let all: f32 = odds.iter().sum();
    let right: f32 = odds.iter().zip(list).filter(|(_, it)| it.1).map(|it| it.0).sum();
    for (odds, (features, is_right)) in odds.iter().zip(list) {
        let truth = f32::from(*is_right);
        let of_list = if right > 0.0 { odds / all - truth * odds / right } else { 0.0 };
        let slope = losses.of_items * (odds / (1.0 + odds) - truth) + losses.of_lists * of_list;
        slopes.iter_mut().zip(features).for_each(|(sum, it)| *sum += slope * it);
    }
}
