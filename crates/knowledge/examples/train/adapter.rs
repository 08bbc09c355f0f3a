//! A linear discriminant: it evens out how the examples of one topic differ, then keeps the
//! directions in which topics differ most. It learns from the phrasebook alone.

use std::array;

use anyhow::{Result, anyhow};
use attesta_knowledge::{
    Finder,
    training::{
        Adapter, DIMENSIONS, Direction, Language, PHRASEBOOK, Phrasebook, WIDTH, dot, embed, unit,
    },
};

/// Added to each variance, as a share of their mean, so that no rare direction is blown up.
const SHRINKAGE: f32 = 1.0;
const ROUNDS: usize = 60;

type Point = [f32; WIDTH];

pub fn make(finder: &Finder, language: Language) -> Result<Adapter> {
    let embed = |texts: Vec<&str>| embed(finder, language, &texts).map_err(|it| anyhow!(it));
    let texts = PHRASEBOOK.topics.iter().flat_map(|it| it.wordings.iter().chain(&it.examples));
    let points = embed(texts.copied().collect())?;
    let mut rest = &points[..];
    let sizes = PHRASEBOOK.topics.iter().map(|it| it.wordings.len() + it.examples.len());
    let topics: Vec<_> = sizes.filter_map(|size| rest.split_off(..size)).collect();

    let centre = mean(&points);
    let within = topics.iter().flat_map(|texts| {
        let middle = mean(texts);
        texts.iter().map(move |it| plus(it, &middle, -1.0))
    });
    let whitening = whitening(covariance(within.collect()));
    let middles =
        topics.iter().map(|texts| applied(&whitening, &plus(&mean(texts), &centre, -1.0)));
    let axes = main_axes(middles.collect()).into_iter().map(|axis| {
        whitening.iter().zip(axis).fold([0.0; WIDTH], |sum, (row, share)| plus(&sum, row, share))
    });
    let axes: Vec<_> = axes.collect();

    let middle = |points: &[Point]| -> Direction {
        let turned = points.iter().map(|it| unit(applied(&axes, &plus(it, &centre, -1.0))));
        unit(mean(&turned.collect::<Vec<_>>()))
    };
    let topics = topics.iter().zip(&PHRASEBOOK.topics);
    let topics = topics.map(|(all, it)| [middle(all), middle(&all[..it.wordings.len()])]).collect();
    let filler = middle(&embed(Phrasebook::filler().collect())?);
    Ok(Adapter { made_from: Adapter::source(language), centre, axes, filler, topics })
}

fn covariance(points: Vec<Point>) -> Vec<Point> {
    let share = (points.len() as f32).recip();
    let row =
        |at: usize| points.iter().fold([0.0; WIDTH], |sum, it| plus(&sum, it, it[at] * share));
    (0..WIDTH).map(row).collect()
}

/// Rows that are uncorrelated and of unit variance under this covariance, by Gram and Schmidt.
fn whitening(mut covariance: Vec<Point>) -> Vec<Point> {
    let usual = (0..WIDTH).map(|at| covariance[at][at]).sum::<f32>() / WIDTH as f32;
    (0..WIDTH).for_each(|at| covariance[at][at] += SHRINKAGE * usual);
    let identity = (0..WIDTH).map(|row| array::from_fn(|at| f32::from(at == row)));
    orthonormal(identity.collect(), |it| applied(&covariance, it))
}

/// The directions in which the points vary most, by multiplying some of them again and again.
fn main_axes(points: Vec<Point>) -> Vec<Point> {
    let (start, covariance) = (points[..DIMENSIONS].to_vec(), covariance(points));
    (0..ROUNDS).fold(start, |axes, _| {
        orthonormal(axes.iter().map(|it| applied(&covariance, it)).collect(), |it| *it)
    })
}

fn orthonormal(rows: Vec<Point>, metric: impl Fn(&Point) -> Point) -> Vec<Point> {
    let mut done = Vec::<(Point, Point)>::new();
    for row in rows {
        let row = done
            .iter()
            .fold(row, |row, (earlier, measured)| plus(&row, earlier, -dot(&row, measured)));
        let length = dot(&row, &metric(&row)).sqrt();
        let row = row.map(|it| it / length);
        done.push((row, metric(&row)));
    }
    done.into_iter().map(|it| it.0).collect()
}

fn applied<const N: usize>(rows: &[Point], point: &Point) -> [f32; N] {
    array::from_fn(|at| dot(&rows[at], point))
}

fn mean<const N: usize>(points: &[[f32; N]]) -> [f32; N] {
    points.iter().fold([0.0; N], |sum, it| plus(&sum, it, (points.len() as f32).recip()))
}

fn plus<const N: usize>(a: &[f32; N], b: &[f32; N], times: f32) -> [f32; N] {
    array::from_fn(|at| a[at] + times * b[at])
}
