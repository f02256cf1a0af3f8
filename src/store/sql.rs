//! Statements over many rows at once. Values are always bound, never spliced in.

use std::fmt::Write;

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Executor};

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Text(Option<&'a str>),
    Number(i64),
}

pub fn text(text: &str) -> Cell<'_> {
    Cell::Text(Some(text))
}

pub async fn script(db: &mut AnyConnection, statements: &'static str) -> sqlx::Result<()> {
    db.execute(statements).await.map(drop)
}

/// Runs `head ($1), ($2), … tail` over a list of texts.
pub async fn each(
    db: &mut AnyConnection,
    head: &'static str,
    texts: &[impl AsRef<str>],
    tail: &'static str,
) -> sqlx::Result<Vec<AnyRow>> {
    let cells: Vec<_> = texts.iter().map(|item| [text(item.as_ref())]).collect();
    rows(db, head, &cells, tail).await
}

/// Runs `head ($1, $2), ($3, $4), … tail`, in as many statements as it takes.
pub async fn rows<const WIDTH: usize>(
    db: &mut AnyConnection,
    head: &'static str,
    mut rows: &[[Cell<'_>; WIDTH]],
    tail: &'static str,
) -> sqlx::Result<Vec<AnyRow>> {
    let mut found = Vec::new();
    while !rows.is_empty() {
        // Powers of two keep the distinct statements few enough to stay prepared.
        let (chunk, rest) = rows.split_at(1 << rows.len().min(64).ilog2());
        let statement = format!("{head} {} {tail}", placeholders(chunk.len(), WIDTH));
        let mut query = sqlx::query(AssertSqlSafe(statement));
        for cell in chunk.as_flattened() {
            query = match *cell {
                Cell::Text(text) => query.bind(text),
                Cell::Number(number) => query.bind(number),
            };
        }
        found.extend(query.fetch_all(&mut *db).await?);
        rows = rest;
    }
    Ok(found)
}

fn placeholders(rows: usize, width: usize) -> String {
    let mut list = String::from("($1");
    for index in 1..rows * width {
        let between = if index % width == 0 { "), (" } else { ", " };
        let _ = write!(list, "{between}${}", index + 1);
    }
    list + ")"
}
