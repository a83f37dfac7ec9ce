//! Ordinary least squares, without an intercept.

/// The `x` that minimises the squared error of `inputs · x` against `output` over all rows.
pub fn solve<const N: usize>(rows: &[([f64; N], f64)]) -> [f64; N] {
    let (mut matrix, mut vector) = ([[0.0; N]; N], [0.0; N]);
    for (inputs, output) in rows {
        for i in 0..N {
            (0..N).for_each(|j| matrix[i][j] += inputs[i] * inputs[j]);
            vector[i] += inputs[i] * output;
        }
    }
    // Gauss-Jordan elimination. The normal equations are positive definite, so need no pivoting.
    for pivot in 0..N {
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = std::array::from_fn(|j| matrix[row][j] - factor * matrix[pivot][j]);
            vector[row] -= factor * vector[pivot];
        }
    }
    std::array::from_fn(|i| vector[i] / matrix[i][i])
}
