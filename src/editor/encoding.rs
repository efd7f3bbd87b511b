//! How a file's text is written as bytes, so that it can be written back in the same way.

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    /// With a byte order mark, as the two below always are.
    MarkedUtf8,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    /// The text keeps its line endings. Bytes that are no text become U+FFFD.
    pub fn decode(bytes: &[u8]) -> (Self, String) {
        let encoding = match encoding_rs::Encoding::for_bom(bytes) {
            None => Self::Utf8,
            Some((it, _)) if it == encoding_rs::UTF_16LE => Self::Utf16LittleEndian,
            Some((it, _)) if it == encoding_rs::UTF_16BE => Self::Utf16BigEndian,
            Some(_) => Self::MarkedUtf8,
        };
        (encoding, encoding_rs::UTF_8.decode(bytes).0.into_owned())
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let marked = || format!("{BYTE_ORDER_MARK}{text}");
        match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => marked().into(),
            Self::Utf16LittleEndian => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16BigEndian => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
