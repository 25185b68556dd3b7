//! Lists of numbers in few bits. Times vary widely and are too few for zlib to learn, so they get
//! an Exp-Golomb code; anything else gets the width of its largest number.

use std::io::{self, ErrorKind};

use bitstream_io::{BigEndian, BitRead, BitReader, BitWrite, BitWriter};

/// The bits that give a list's width or order.
const PARAMETER_BITS: u32 = 5;
/// The longest list that is read.
pub(super) const MAX_LENGTH: u64 = 1_000_000;
const IN_MEMORY: &str = "each number fits its bits, and a vector takes any bytes";

pub(super) struct NumberWriter(BitWriter<Vec<u8>, BigEndian>);

impl NumberWriter {
    pub fn new() -> Self {
        Self(BitWriter::new(Vec::new()))
    }

    pub fn number(&mut self, number: u64) {
        self.golomb(number, 0);
    }

    pub fn list(&mut self, numbers: &[u32]) {
        let width = numbers.iter().max().map_or(0, |&most| most.max(1).ilog2()) + 1;
        self.head(numbers, width - 1);
        for &number in numbers {
            self.0.write_var(width, number).expect(IN_MEMORY);
        }
    }

    pub fn times(&mut self, times: &[u32]) {
        let bits = |&order: &u32| -> u64 {
            times.iter().map(|&time| u64::from(2 * extra_bits(time.into(), order) + order)).sum()
        };
        let order = (0..1 << PARAMETER_BITS).min_by_key(bits).unwrap_or(0);
        self.head(times, order);
        for &time in times {
            self.golomb(time.into(), order);
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.0.byte_align().expect(IN_MEMORY);
        self.0.into_writer()
    }

    fn head(&mut self, numbers: &[u32], parameter: u32) {
        self.number(numbers.len() as u64);
        self.0.write_var(PARAMETER_BITS, parameter).expect(IN_MEMORY);
    }

    /// Writes `number + 2^order`: how many bits it has beyond `order + 1`, and all but its top one.
    fn golomb(&mut self, number: u64, order: u32) {
        let extra = extra_bits(number, order);
        let rest = u128::from(number) + (1 << order) - (1 << (extra + order));
        self.0.write_unary::<1>(extra).expect(IN_MEMORY);
        self.0.write_var(extra + order, rest).expect(IN_MEMORY);
    }
}

fn extra_bits(number: u64, order: u32) -> u32 {
    (u128::from(number) + (1 << order)).ilog2() - order
}

pub(super) struct NumberReader<'a>(BitReader<&'a [u8], BigEndian>);

impl<'a> NumberReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(BitReader::new(bytes))
    }

    pub fn number<N: TryFrom<u128>>(&mut self) -> io::Result<N> {
        self.golomb(0)
    }

    pub fn list(&mut self) -> io::Result<Vec<u32>> {
        let (length, parameter) = self.head()?;
        (0..length).map(|_| self.0.read_var(parameter + 1)).collect()
    }

    pub fn times(&mut self) -> io::Result<Vec<u32>> {
        let (length, order) = self.head()?;
        (0..length).map(|_| self.golomb(order)).collect()
    }

    fn head(&mut self) -> io::Result<(u64, u32)> {
        let length = self.number()?;
        if length > MAX_LENGTH {
            return Err(ErrorKind::FileTooLarge.into());
        }
        Ok((length, self.0.read_var(PARAMETER_BITS)?))
    }

    fn golomb<N: TryFrom<u128>>(&mut self, order: u32) -> io::Result<N> {
        let bits = self.0.read_unary::<1>()?.saturating_add(order);
        if bits > u64::BITS {
            return Err(ErrorKind::InvalidData.into());
        }
        let number = self.0.read_var::<u128>(bits)? + (1 << bits) - (1 << order);
        number.try_into().map_err(|_| ErrorKind::InvalidData.into())
    }
}
