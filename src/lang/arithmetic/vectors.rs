//! The functions of whole vectors and matrices.

use smallvec::{SmallVec, smallvec};

use super::Lanes;
use super::real::Real;
use crate::lang::{BinaryOp, Constant, Math};

type Reals = SmallVec<[Real; 4]>;

pub fn transpose(matrix: &[Constant], rows: usize) -> Option<Lanes> {
    let columns = matrix.len().checked_div(rows)?;
    Some((0..rows * columns).map(|at| matrix[at % rows * columns + at / rows]).collect())
}

pub fn product(left: &[Constant], right: &[Constant], inner: usize) -> Option<Lanes> {
    let columns = transpose(right, inner)?;
    let mut cells = Lanes::new();
    for row in left.chunks_exact(inner) {
        for column in columns.chunks_exact(inner) {
            cells.push(sum_of_products(row, column)?);
        }
    }
    Some(cells)
}

fn sum_of_products(a: &[Constant], b: &[Constant]) -> Option<Constant> {
    let mut products = a.iter().zip(b).map(|(a, &b)| a.binary(BinaryOp::Mul, b));
    let first = products.next()??;
    products.try_fold(first, |sum, product| sum.binary(BinaryOp::Add, product?))
}

pub fn of_floats(math: Math, operands: &[Lanes]) -> Option<Lanes> {
    if !operands.iter().all(|lanes| lanes.first().is_some_and(|lane| lane.scalar.is_float())) {
        return None;
    }
    let operands: SmallVec<[Reals; 3]> =
        operands.iter().map(|lanes| lanes.iter().copied().map(Real::of).collect()).collect();
    let result: Reals = match (math, &operands[..]) {
        (Math::Length, [vector]) => smallvec![length(vector)],
        (Math::Distance, [a, b]) => smallvec![length(&combine(a, b, |a, b| a - b))],
        (Math::Normalize, [vector]) => normalize(vector),
        (Math::Cross, [a, b]) if a.len() == 3 && b.len() == 3 => cross(a, b),
        (Math::Reflect, [incident, normal]) => reflect(incident, normal),
        (Math::Refract, [incident, normal, ratio]) => refract(incident, normal, ratio[0]),
        (Math::FaceForward, [normal, incident, reference]) => face_forward(normal, incident, reference),
        (Math::Determinant, [matrix]) => smallvec![determinant(matrix)],
        (Math::Inverse, [matrix]) => inverse(matrix),
        _ => return None,
    };
    result.into_iter().map(Real::if_finite).collect()
}

fn combine(a: &[Real], b: &[Real], pair: impl Fn(Real, Real) -> Real) -> Reals {
    a.iter().zip(b).map(|(&a, &b)| pair(a, b)).collect()
}

fn sum(terms: impl IntoIterator<Item = Real>) -> Real {
    terms.into_iter().reduce(|sum, term| sum + term).expect("an operand has a component")
}

fn dot(a: &[Real], b: &[Real]) -> Real {
    sum(combine(a, b, |a, b| a * b))
}

/// The squares are summed in full width, where those of halves and floats can't overflow.
fn exact_length(vector: &[Real]) -> f64 {
    vector.iter().map(|it| it.value * it.value).sum::<f64>().sqrt()
}

fn length(vector: &[Real]) -> Real {
    vector[0].with(exact_length(vector))
}

fn normalize(vector: &[Real]) -> Reals {
    let length = exact_length(vector);
    vector.iter().map(|it| it.with(it.value / length)).collect()
}

fn cross(a: &[Real], b: &[Real]) -> Reals {
    [(1, 2), (2, 0), (0, 1)].into_iter().map(|(i, j)| a[i] * b[j] - b[i] * a[j]).collect()
}

fn reflect(incident: &[Real], normal: &[Real]) -> Reals {
    let along = dot(normal, incident);
    combine(incident, normal, |incident, normal| incident - (along + along) * normal)
}

fn refract(incident: &[Real], normal: &[Real], ratio: Real) -> Reals {
    let along = dot(normal, incident);
    let one = along.with(1.0);
    let discriminant = one - ratio * ratio * (one - along * along);
    if discriminant.value < 0.0 {
        return smallvec![along.with(0.0); incident.len()];
    }
    let bend = ratio * along + discriminant.map(f64::sqrt);
    combine(incident, normal, |incident, normal| ratio * incident - bend * normal)
}

fn face_forward(normal: &[Real], incident: &[Real], reference: &[Real]) -> Reals {
    let is_facing = dot(reference, incident).value < 0.0;
    normal.iter().map(|&it| if is_facing { it } else { -it }).collect()
}

fn determinant(matrix: &[Real]) -> Real {
    sum((0..matrix.len().isqrt()).map(|column| matrix[column] * cofactor(matrix, 0, column)))
}

fn cofactor(matrix: &[Real], row: usize, column: usize) -> Real {
    let size = matrix.len().isqrt();
    let is_kept = |at: &usize| at / size != row && at % size != column;
    let rest: Reals = (0..size * size).filter(is_kept).map(|at| matrix[at]).collect();
    let minor = if rest.is_empty() { matrix[0].with(1.0) } else { determinant(&rest) };
    if (row + column).is_multiple_of(2) { minor } else { -minor }
}

fn inverse(matrix: &[Real]) -> Reals {
    let size = matrix.len().isqrt();
    let determinant = determinant(matrix);
    (0..size * size).map(|at| cofactor(matrix, at % size, at / size) / determinant).collect()
}
