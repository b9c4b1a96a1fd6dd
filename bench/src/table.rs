//! Markdown tables.

/// Prints a row.
pub fn row(label: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {label} |{}", cells.into_iter().map(|cell| format!(" {cell} |")).collect::<String>());
}

/// Prints the first row, and the rule beneath it.
pub fn heading<T: ToString>(label: &str, columns: impl IntoIterator<Item = T>) {
    let columns: Vec<_> = columns.into_iter().map(|column| column.to_string()).collect();
    row(label, columns.clone());
    row("---", columns.iter().map(|_| "---:".into()));
}

/// A time to three digits, with its unit.
pub fn duration(seconds: f64) -> String {
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)];
    let (unit, size) = units.into_iter().find(|&(_, size)| seconds >= size).unwrap_or(("ns", 1e-9));
    let value = seconds / size;
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

/// The geometric mean.
pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.product::<f64>().powf(1.0 / count)
}
