//! Reads the arithmetic in a sentence, such as `1000 + 500 * (ramps - 1)`.

use super::rulebook::{Amount, CounterId, Reading, Sign};
use super::words::{LARGEST, Words};

const READINGS: [(&str, Reading); 3] =
    [("score", Reading::Score), ("ball", Reading::Ball), ("balls", Reading::Balls)];

/// The signs that bind loosely, and those that bind tightly.
const LOOSE: [(&str, Sign); 2] = [("+", Sign::Plus), ("-", Sign::Minus)];
const TIGHT: [(&str, Sign); 3] = [("*", Sign::Times), ("/", Sign::Over), ("%", Sign::Remainder)];

/// The words for numbers that the game keeps, which a counter of the same name hides.
pub fn readings<'r>() -> impl Iterator<Item = &'r str> {
    READINGS.into_iter().map(|reading| reading.0)
}

impl Words<'_> {
    pub fn sum(&mut self) -> Result<Amount, String> {
        let first = self.operand()?;
        self.sum_from(first)
    }

    /// A sum whose first number may be negative.
    pub fn signed_sum(&mut self) -> Result<Amount, String> {
        if !self.peek().is_some_and(|word| word.starts_with('-')) {
            return self.sum();
        }
        self.word("a whole number")?;
        let first = self.as_number("a whole number", -i64::from(LARGEST), LARGEST.into())?;
        self.sum_from(Amount::Number(first))
    }

    /// The points of an award. Text follows them, so anything but one product needs brackets.
    pub fn points(&mut self) -> Result<Amount, String> {
        let first = self.operand()?;
        Ok(if self.skip("*") { first.join(Sign::Times, self.factor()?) } else { first })
    }

    /// Whether what is left starts like more of a sum.
    pub fn sum_goes_on(&self) -> bool {
        let mut trial = self.trial(self.rest);
        (trial.sign(&LOOSE).is_some() || trial.sign(&TIGHT).is_some()) && trial.operand().is_ok()
    }

    pub fn sum_from(&mut self, first: Amount) -> Result<Amount, String> {
        let mut sum = self.product_from(first)?;
        while let Some(sign) = self.sign(&LOOSE) {
            let next = self.operand()?;
            sum = sum.join(sign, self.product_from(next)?);
        }
        Ok(sum)
    }

    fn product_from(&mut self, mut product: Amount) -> Result<Amount, String> {
        while let Some(sign) = self.sign(&TIGHT) {
            let next = self.factor()?;
            if sign != Sign::Times && next == Amount::Number(0) {
                return Err("nothing can be divided by 0".into());
            }
            product = product.join(sign, next);
        }
        Ok(product)
    }

    fn sign(&mut self, signs: &[(&str, Sign)]) -> Option<Sign> {
        signs.iter().find(|sign| self.skip(sign.0)).map(|sign| sign.1)
    }

    /// An operand in a place where a counter that is named with digits is meant as the counter.
    pub fn factor(&mut self) -> Result<Amount, String> {
        match self.peek().map(|word| word.trim_end_matches(':')) {
            Some(name) if self.names.counters.contains_key(name) => {
                self.counter().map(Amount::Counter)
            }
            _ => self.operand(),
        }
    }

    fn operand(&mut self) -> Result<Amount, String> {
        if self.skip_start("(") {
            let inner = self.sum()?;
            if !self.skip_start(")") {
                self.end()?;
                return Err("a `(` has no `)`".into());
            }
            return Ok(inner);
        }
        let word = self.word_before("a whole number or a counter", |c| c == ')')?;
        let (name, counters) = (word.trim_end_matches(':'), &self.names.counters);
        let number = self.as_number("a whole number", 0, i64::from(LARGEST));
        let reading = READINGS.iter().find(|reading| reading.0 == name);
        match (number, counters.get(name), reading, self.hurry_up) {
            (Ok(number), ..) => Ok(Amount::Number(number)),
            (_, Some(&counter), ..) => Ok(Amount::Counter(CounterId(counter))),
            (_, _, Some(reading), _) => Ok(Amount::Reading(reading.1)),
            (.., Some(goal)) if name == "value" => Ok(Amount::Reading(Reading::Value(goal))),
            _ if name == "value" => {
                Err("`value` only works in the actions of a goal that has a `value`".into())
            }
            (Err(cause), ..) if !name.starts_with(char::is_alphabetic) => Err(cause),
            _ => Err(self.unknown("counter", name, counters.keys().copied().chain(readings()))),
        }
    }
}
