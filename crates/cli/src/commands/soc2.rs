//! The type and categories of a SOC 2 engagement, from the command line or by asking.

use anyhow::Result;
use attesta_catalog::SOC2;
use attesta_domain::catalog::{Category, Framework, Soc2};
use clap::Args;
use strum::VariantArray;

use crate::{context::Context, input::one_of, review::ask};

#[derive(Args)]
pub struct Soc2Options {
    /// For soc2: 1 concludes on design, and 2 on operation too
    #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u8).range(1..=2))]
    soc2_type: Option<u8>,
    /// For soc2: a category to assess. Security always is [default: all five]
    #[arg(
        long = "soc2-category",
        value_name = "NAME",
        value_parser = one_of::<Category>(),
        value_delimiter = ',',
        ignore_case = true
    )]
    soc2_categories: Vec<Category>,
}

impl Soc2Options {
    /// What the command line leaves out stays as it was chosen `earlier`, or is asked of a person.
    pub fn choice(
        self,
        context: &Context,
        frameworks: &[Framework],
        earlier: Option<Soc2>,
    ) -> Result<Option<Soc2>> {
        let categories = self.soc2_categories.into_iter().collect();
        let mut choice = Soc2 { report_type: self.soc2_type, categories };
        if frameworks.iter().any(|it| it.id == SOC2) {
            let earlier = earlier.unwrap_or_default();
            choice.report_type = choice.report_type.or(earlier.report_type);
            if choice.categories.is_empty() {
                choice.categories = earlier.categories;
            }
            if context.output.may_ask() {
                ask_for_the_rest(&mut choice)?;
            }
        }
        Ok(Some(choice).filter(|it| *it != Soc2::default()))
    }
}

fn ask_for_the_rest(choice: &mut Soc2) -> Result<()> {
    const TYPE: &str =
        "SOC 2 Type 1 (design) or Type 2 (design and operation)? [1/2, or Enter to leave it open] ";
    if choice.report_type.is_none() {
        let answer = one_answer_of(TYPE, &["1", "2", ""])?;
        choice.report_type = answer.and_then(|it| it.parse().ok());
    }
    if choice.categories.is_empty() {
        for &category in Category::VARIANTS {
            let question = format!("Assess {} as well as Security? [y/n] ", category.name());
            if category == Category::Security
                || one_answer_of(&question, &["y", "yes", "n", "no"])?
                    .is_none_or(|it| it.starts_with('y'))
            {
                choice.categories.insert(category);
            }
        }
    }
    Ok(())
}

/// Asks until the answer is one of these. Nothing, once the input has ended.
fn one_answer_of(question: &str, answers: &[&str]) -> Result<Option<String>> {
    loop {
        let answer = ask(question)?.map(|it| it.to_lowercase());
        if answer.as_deref().is_none_or(|it| answers.contains(&it)) {
            return Ok(answer);
        }
    }
}
