//! The report as one page that needs no script and no other file.

use std::fmt::{self, Display, Formatter, Write};

use super::{COLUMNS, Report, percent_range};
use crate::Interval;

const ROW_HEIGHT: f64 = 24.0;
const PLOT_WIDTH: f64 = 600.0;
const LETTER_WIDTH: f64 = 7.5;

/// Users' text, safe between tags and in quoted attributes.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|sign| match sign {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(sign)),
            _ => f.write_char(sign),
        })
    }
}

struct Page<'a>(&'a Report);

impl Report {
    /// A page with the standings, a plot of the ratings, a cross table and the results by map.
    pub fn html(&self) -> impl Display {
        Page(self)
    }
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let report = self.0;
        writeln!(f, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(
            f,
            "<meta name=\"viewport\" content=\"width=device-width\">\n<title>fraglog tournament</title>"
        )?;
        writeln!(f, "<style>\n{}</style>\n<h1>Tournament</h1>", include_str!("style.css"))?;
        writeln!(
            f,
            "<p>{}, played by fraglog {}.</p>\n<ul>",
            Text(&report.heading()),
            report.version
        )?;
        report.remarks().iter().try_for_each(|remark| writeln!(f, "<li>{}</li>", Text(remark)))?;
        writeln!(f, "</ul>")?;
        type Body = fn(&Report, &mut Formatter<'_>) -> fmt::Result;
        let sections: [(&str, &str, Body); 4] = [
            (
                "Standings",
                "A draw is half a win. Intervals take each pair of matches with one seed as one trial.",
                standings,
            ),
            ("Ratings", "On Elo's scale with a mean of 1500, and their 95% intervals.", plot),
            (
                "Cross table",
                "The row's win rate against the column, in percent. Point at a cell for its interval.",
                cross_table,
            ),
            ("By map", "Win rates and their 95% intervals.", by_map),
        ];
        for (title, caption, body) in sections {
            writeln!(f, "<h2>{title}</h2>\n<p>{caption}</p>\n<section>")?;
            body(report, f)?;
            writeln!(f, "</section>")?;
        }
        writeln!(f, "</html>")
    }
}

fn header<T: AsRef<str>>(
    f: &mut Formatter<'_>,
    class: &str,
    titles: impl IntoIterator<Item = T>,
) -> fmt::Result {
    write!(f, "<table class=\"{class}\">\n<tr>")?;
    titles
        .into_iter()
        .try_for_each(|title| write!(f, "<th scope=\"col\">{}</th>", Text(title.as_ref())))?;
    writeln!(f, "</tr>")
}

fn standings(report: &Report, f: &mut Formatter<'_>) -> fmt::Result {
    header(f, "standings", COLUMNS.into_iter().chain(["sources"]))?;
    for standing in &report.standings {
        let [name, numbers @ ..] = standing.cells();
        write!(f, "<tr><th scope=\"row\">{}</th>", Text(&name))?;
        numbers.iter().try_for_each(|number| write!(f, "<td>{number}</td>"))?;
        writeln!(f, "<td><small>{}</small></td></tr>", standing.source_hash)?;
    }
    writeln!(f, "</table>")
}

fn plot(report: &Report, f: &mut Formatter<'_>) -> fmt::Result {
    let ends = || report.standings.iter().flat_map(|standing| standing.rating_interval);
    let (lowest, highest) = (ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max));
    let steps = [5.0, 10.0, 25.0, 50.0, 100.0, 250.0, 500.0];
    let step = steps.into_iter().find(|step| (highest - lowest) / step <= 8.0).unwrap_or(1000.0);
    let (first, last) = ((lowest / step).floor(), (highest / step).floor() + 1.0);
    let letters =
        report.standings.iter().map(|standing| standing.name.chars().count()).fold(0, usize::max);
    let (left, bottom) =
        (letters as f64 * LETTER_WIDTH + 24.0, report.standings.len() as f64 * ROW_HEIGHT);
    let x = |rating: f64| (left + (rating / step - first) / (last - first) * PLOT_WIDTH).round();
    let (width, height) = (left + PLOT_WIDTH + 24.0, bottom + ROW_HEIGHT);
    writeln!(
        f,
        "<svg role=\"img\" aria-label=\"Ratings\" width=\"{width}\" viewBox=\"0 0 {width} {height}\">"
    )?;
    for mark in (first as i32..=last as i32).map(|mark| f64::from(mark) * step) {
        write!(f, "<path class=\"grid\" d=\"M{0} 0V{bottom}\"/>", x(mark))?;
        writeln!(
            f,
            "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{mark}</text>",
            x(mark),
            bottom + 16.0
        )?;
    }
    for (row, standing) in report.standings.iter().enumerate() {
        let (y, [low, high]) = ((row as f64 + 0.5) * ROW_HEIGHT, standing.rating_interval.map(x));
        write!(
            f,
            "<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>",
            left - 12.0,
            y + 4.0,
            Text(&standing.name)
        )?;
        writeln!(
            f,
            "<path class=\"bar\" d=\"M{low} {y}H{high}\"/><circle cx=\"{}\" cy=\"{y}\" r=\"5\"/>",
            x(standing.rating)
        )?;
    }
    writeln!(f, "</svg>")
}

fn cross_table(report: &Report, f: &mut Formatter<'_>) -> fmt::Result {
    header(
        f,
        "cross",
        std::iter::once("entry".into())
            .chain((1..=report.standings.len()).map(|rank| rank.to_string())),
    )?;
    for (index, (standing, row)) in report.standings.iter().zip(&report.cross).enumerate() {
        write!(f, "<tr><th scope=\"row\">{}. {}</th>", index + 1, Text(&standing.name))?;
        for pairs in row {
            match pairs.win_rate() {
                Some(rate) => {
                    let title = format!("{} in {} matches", percent_range(rate), pairs.matches());
                    write!(
                        f,
                        "<td style=\"{}\" title=\"{title}\">{:.0}</td>",
                        shade(rate),
                        100.0 * rate.value
                    )
                }
                None => write!(f, "<td></td>"),
            }?;
        }
        writeln!(f, "</tr>")?;
    }
    writeln!(f, "</table>")
}

fn by_map(report: &Report, f: &mut Formatter<'_>) -> fmt::Result {
    header(f, "maps", std::iter::once("entry").chain(report.maps.iter().map(String::as_str)))?;
    for standing in &report.standings {
        write!(f, "<tr><th scope=\"row\">{}</th>", Text(&standing.name))?;
        for rate in &standing.by_map {
            match *rate {
                Some(rate) => {
                    let (percent, range) = (100.0 * rate.value, percent_range(rate));
                    write!(
                        f,
                        "<td style=\"{}\">{percent:.0}% <small>{range}</small></td>",
                        shade(rate)
                    )
                }
                None => write!(f, "<td></td>"),
            }?;
        }
        writeln!(f, "</tr>")?;
    }
    writeln!(f, "</table>")
}

/// Blue for winning and orange for losing, which readers with any colour vision tell apart.
fn shade(rate: Interval) -> String {
    let colour = if rate.value >= 0.5 { "2f7bd9" } else { "e8822a" };
    format!("background:#{colour}{:02x}", ((rate.value - 0.5).abs() * 300.0) as u8)
}
