//! The report on a terminal.

use std::fmt;

use super::{COLUMNS, Report, Standing};

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.heading())?;
        let rows: Vec<_> = std::iter::once(COLUMNS.map(String::from))
            .chain(self.standings.iter().map(Standing::cells))
            .collect();
        let widths: [usize; COLUMNS.len()] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max)
        });
        for row in &rows {
            write!(f, "{:1$}", row[0], widths[0].min(u16::MAX.into()))?;
            row.iter()
                .zip(widths)
                .skip(1)
                .try_for_each(|(cell, width)| write!(f, "  {cell:>width$}"))?;
            writeln!(f)?;
        }
        let remarks = self.remarks();
        if remarks.is_empty() { Ok(()) } else { writeln!(f, "\n{}", remarks.join("\n")) }
    }
}
