//! The functions that a case describes as data (spec/protocol.md, "Callbacks as data", and spec/path.md).

pub fn mix(seed: i64, layer: i64, x: i64, y: i64) -> u32 {
    let mut h = (seed as u32)
        .wrapping_add((x as u32).wrapping_mul(374761393))
        .wrapping_add((y as u32).wrapping_mul(668265263))
        .wrapping_add((layer as u32).wrapping_mul(2246822519));
    h = (h ^ (h >> 15)).wrapping_mul(2246822519);
    h = (h ^ (h >> 13)).wrapping_mul(3266489917);
    h ^ (h >> 16)
}

/// A grid's `make`: `make(x0, y0, side, cells)` sets a chunk's cells, which are side × side for each layer.
/// They are yours to cut to the layer's `bits`.
pub fn chunk_maker(seed: i64, kinds: &[i64]) -> impl Fn(i64, i64, i64, &mut [Vec<i64>]) + '_ {
    move |x0, y0, side, cells| {
        for (layer, (values, &count)) in (0..).zip(cells.iter_mut().zip(kinds)) {
            if count > 0 {
                for (i, value) in (0..).zip(values.iter_mut()) {
                    *value = i64::from(mix(seed, layer, x0 + i % side, y0 + i / side)) % count;
                }
            }
        }
    }
}

/// Smooth tiles' `noise`: from -1 to 1 at (x, y).
pub fn noise(seed: i64, scale: f64) -> impl Fn(f64, f64) -> f64 {
    let corner = move |i, j| f64::from(mix(seed, 0, i, j) & 65535) / 32767.5 - 1.0;
    let lerp = |a: f64, b: f64, t: f64| a + (b - a) * t;
    move |x, y| {
        let (left, top) = ((x / scale).floor(), (y / scale).floor());
        let (u, v) = (x / scale - left, y / scale - top);
        let (i, j) = ((left % 4294967296.0) as i64, (top % 4294967296.0) as i64);
        let row = |j| lerp(corner(i, j), corner(i + 1, j), u);
        lerp(row(j), row(j + 1), v)
    }
}

/// Whether a table such as `solid` has 1 for a tile value.
pub fn in_table(table: &[i64], value: i64) -> bool {
    usize::try_from(value).ok().and_then(|at| table.get(at)) == Some(&1)
}

/// `path.map.walkable`: whether the tile (x, y) can be stepped onto.
pub fn walkable<'a>(w: i64, h: i64, cells: &'a [i64], solid: &'a [i64]) -> impl Fn(i64, i64) -> bool + 'a {
    move |x, y| (0..w).contains(&x) && (0..h).contains(&y) && !in_table(solid, cells[(y * w + x) as usize])
}

/// `path.find.cost`: `cost(x, y, from_x, from_y)` of a step onto a walkable tile, before `diag`.
pub fn step_cost<'a>(
    w: i64,
    cells: &'a [i64],
    costs: Option<&'a [f64]>,
    level: Option<&'a [f64]>,
    climb: Option<f64>,
) -> impl Fn(i64, i64, i64, i64) -> f64 + 'a {
    move |x, y, from_x, from_y| {
        let (to, from) = ((y * w + x) as usize, (from_y * w + from_x) as usize);
        let base = costs.map_or(1.0, |costs| costs[cells[to] as usize]);
        match (level, climb) {
            (Some(level), Some(climb)) => base + climb * (level[to] - level[from]).abs(),
            _ => base,
        }
    }
}
