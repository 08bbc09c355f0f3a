//! The vector kernels, against the same arithmetic written plainly.

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{
    WIDTH,
    attention::{Attention, Projected},
    lanes::{add_and_normalize, gelu, quantize, range},
    product::Matrix,
};

fn assert_near(got: f32, expected: f32, within: f32) {
    assert!((got - expected).abs() <= within, "{got} is not {expected}");
}

#[test]
fn every_kernel_gives_the_exact_product_for_any_number_of_rows() {
    let (mut rng, inputs, outputs) = (StdRng::seed_from_u64(1), 192, 128);
    let limit = Matrix::greatest_weight() as i8;
    let weights: Vec<_> = (0..inputs * outputs).map(|_| rng.random_range(-limit..=limit)).collect();
    for matrix in [Matrix::new(&weights, inputs), Matrix::portable(&weights, inputs)] {
        for rows in [1, 2, 5, 6, 7, 48] {
            let input: Vec<u8> = (0..rows * inputs).map(|_| rng.random()).collect();
            let dot = |row: &[u8], column: &[i8]| -> i32 {
                row.iter().zip(column).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
            };
            let of_row = |row| weights.chunks(inputs).map(move |column| dot(row, column));
            let mut sums = vec![-1; rows * outputs];
            matrix.multiply(&input, &mut sums);
            assert_eq!(sums, input.chunks(inputs).flat_map(of_row).collect::<Vec<_>>());
        }
    }
}

#[test]
fn attention_is_a_softmax_over_the_text_alone_whatever_came_before() {
    let (mut rng, mut attention) = (StdRng::seed_from_u64(2), Attention::default());
    for length in [70, 1, 2, 15, 16, 17, 33, 3] {
        let token = |_| [(); 3].map(|()| [(); WIDTH].map(|()| rng.random_range(-4.0..4.0)));
        let tokens: Vec<Projected> = (0..length).map(token).collect();
        for ([query, ..], attended) in tokens.iter().zip(attention.run(&tokens)) {
            for head in (0..WIDTH).step_by(32).map(|start| start..start + 32) {
                let weigh = |[_, key, _]: &Projected| {
                    let score: f32 = head.clone().map(|at| query[at] * key[at]).sum();
                    (score / 32_f32.sqrt()).exp()
                };
                let weights: Vec<_> = tokens.iter().map(weigh).collect();
                for at in head {
                    let mixed: f32 = weights.iter().zip(&tokens).map(|(w, it)| w * it[2][at]).sum();
                    assert_near(attended[at], mixed / weights.iter().sum::<f32>(), 1e-4);
                }
            }
        }
    }
}

#[test]
fn gelu_follows_the_normal_distribution() {
    let inputs: Vec<_> = (-320..320).map(|it| it as f32 / 16.0).collect();
    let mut outputs = inputs.clone();
    gelu(&mut outputs);
    for (x, got) in inputs.into_iter().map(f64::from).zip(outputs) {
        let density = |step: i32| (-(x * (f64::from(step) + 0.5) / 2e3).powi(2) / 2.0).exp();
        let area = (0..2000).map(density).sum::<f64>() * x / 2e3 / std::f64::consts::TAU.sqrt();
        assert_near(got, (x * (0.5 + area)) as f32, 2e-4);
    }
}

#[test]
fn a_row_is_normalized_and_rounded_to_bytes() {
    let (mut row, mut bytes) = ([1.0, 5.0].repeat(16), [0; 32]);
    add_and_normalize(&mut row, &[1.0; 32], &[3.0; 32], &[1.0; 32]);
    assert_eq!((&row[..2], range(&row)), (&[-2.0, 4.0][..], (-2.0, 4.0)));
    quantize(&row, 1.3, 0, &mut bytes);
    assert_eq!(bytes.map(u8::cast_signed)[..2], [-3, 5]);
    quantize(&row, 50.0, 100, &mut bytes);
    assert_eq!(bytes[..2], [0, 255]);
}
