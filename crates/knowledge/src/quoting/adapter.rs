//! Turns a model's vectors so that topics lie far apart, and voices close together.

use std::array;

use attesta_domain::Hash;

use super::Phrasebook;
use crate::{
    embedding::{Model, Point, Vector, WIDTH, pack, similarities},
    language::Language,
};

pub const DIMENSIONS: usize = 128;

/// Of unit length, in an adapter's space.
pub type Direction = [f32; DIMENSIONS];

/// For one model and one phrasebook.
#[derive(Clone)]
pub struct Adapter {
    pub made_from: Hash,
    pub centre: [f32; WIDTH],
    pub axes: Vec<[f32; WIDTH]>,
    pub filler: Direction,
    /// For each topic: the middle of all its texts, and that of its wordings alone.
    pub topics: Vec<[Direction; 2]>,
}

impl Adapter {
    /// What `made_from` is, in an adapter for this language's model and today's phrasebook.
    pub fn source(language: Language) -> Hash {
        Hash::of(
            [Phrasebook::digest().0, Model::for_language(language).identity().0].as_flattened(),
        )
    }

    /// The hash, the centre and the axes as 32-bit floats, then each direction with a byte to a
    /// dimension.
    pub fn to_bytes(&self) -> Vec<u8> {
        let floats =
            [&self.centre].into_iter().chain(&self.axes).flatten().flat_map(|it| it.to_le_bytes());
        let rounded =
            [&self.filler].into_iter().chain(self.topics.as_flattened()).flat_map(|direction| {
                let most = direction.iter().fold(f32::EPSILON, |most, it| it.abs().max(most));
                direction.map(|it| ((it / most * 127.0).round() as i8).cast_unsigned())
            });
        self.made_from.0.into_iter().chain(floats).chain(rounded).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (hash, rest) = bytes.split_first_chunk()?;
        let (floats, rounded) =
            rest.split_at_checked((1 + DIMENSIONS) * WIDTH * size_of::<f32>())?;
        let floats: Vec<_> =
            floats.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)).collect();
        let (centre, axes) = floats.as_chunks().0.split_first()?;
        let direction =
            |bytes: &[u8; DIMENSIONS]| unit(bytes.map(|it| f32::from(it.cast_signed())));
        let directions: Vec<_> = rounded.as_chunks().0.iter().map(direction).collect();
        let (filler, topics) = directions.split_first()?;
        let topics = topics.as_chunks().0.to_vec();
        Some(Self {
            made_from: Hash(*hash),
            centre: *centre,
            axes: axes.to_vec(),
            filler: *filler,
            topics,
        })
    }

    /// Made once, and then applied to many lots of vectors.
    pub(super) fn projection(
        &self,
    ) -> impl Fn(Vec<&Vector>) -> Vec<Direction> + Send + Sync + use<> {
        let (centre, axes) = (Point(self.centre), pack(self.axes.clone()));
        move |vectors| {
            let centred: Vec<_> = vectors.into_iter().map(|it| it.point() - centre).collect();
            similarities(centred, &axes).as_chunks().0.iter().copied().map(unit).collect()
        }
    }
}

pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn unit(direction: Direction) -> Direction {
    let length = dot(&direction, &direction).max(f32::EPSILON).sqrt();
    direction.map(|it| it / length)
}

pub(super) fn blend<'a>(parts: impl IntoIterator<Item = (&'a Direction, f32)>) -> Direction {
    let add = |sum: Direction, (part, share): (&Direction, f32)| {
        array::from_fn(|at| sum[at] + part[at] * share)
    };
    parts.into_iter().fold([0.0; DIMENSIONS], add)
}
