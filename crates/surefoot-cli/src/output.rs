//! Reports, as text or as JSON.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::Serialize;

pub fn print(out: &mut impl Write, report: &(impl Serialize + Display), json: bool) -> io::Result<()> {
    if json { writeln!(out, "{}", serde_json::to_string(report)?) } else { write!(out, "{report}") }
}

pub fn point([x, y, z]: [f32; 3]) -> String {
    format!("({x:.2}, {y:.2}, {z:.2})")
}

pub fn miss(miss: &surefoot::Miss) -> String {
    format!("{}, from {} to {}", miss.cause, point(miss.from.into()), point(miss.to.into()))
}

/// Writes rows under a header, in columns as wide as their widest cell.
pub fn table<const N: usize>(
    formatter: &mut fmt::Formatter,
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> fmt::Result {
    let rows: Vec<[String; N]> = std::iter::once(header.map(String::from)).chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    rows.iter().try_for_each(|row| {
        let cells: Vec<String> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        writeln!(formatter, "{}", cells.join("  ").trim_end())
    })
}
