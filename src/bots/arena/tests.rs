//! What the simulations of the statistics draw on.

/// A fixed stream of numbers, each with its chance in 1,000. The rest are 0.
pub struct Draws {
    values: Vec<i64>,
    stream: std::io::BufReader<blake3::OutputReader>,
}

impl Draws {
    pub fn new(chances: &[(i64, u32)]) -> Self {
        let values = chances.iter().flat_map(|&(value, chance)| vec![value; chance as usize]);
        let values = values.chain(std::iter::repeat(0)).take(1000).collect();
        let stream = blake3::Hasher::new().update(format!("{chances:?}").as_bytes()).finalize_xof();
        Self { values, stream: std::io::BufReader::new(stream) }
    }

    pub fn next(&mut self) -> i64 {
        let mut bytes = [0; 4];
        std::io::Read::read_exact(&mut self.stream, &mut bytes).unwrap();
        self.values[u32::from_le_bytes(bytes) as usize % self.values.len()]
    }
}
