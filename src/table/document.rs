//! From a file's bytes to its top section. Tables, settings and the campaign all come this way.

use toml::de::DeTable;

use super::error::{Fault, TableError, line_of};
use super::section::Section;

/// The largest file. The built-in tables are under 10 kB.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Gives `read` the top section and the text of the file called `file`, and puts any fault that
/// it finds in terms of that file's lines.
pub fn read_document<T>(
    file: &str,
    bytes: &[u8],
    read: impl FnOnce(Section<'_>, &str) -> Result<T, Fault>,
) -> Result<T, TableError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(TableError::whole(file, "too large: the limit for a file is 1 MiB"));
    }
    let text = decode(bytes).map_err(|cause| TableError::whole(file, cause))?;
    let document = DeTable::parse(&text)
        .map_err(|error| Fault::new(error.span().unwrap_or(0..0), error.message()));
    let value = document.and_then(|document| {
        read(Section::new(document.get_ref(), "the file".into(), 0..0), &text)
    });
    value.map_err(|fault| TableError::at(file, &text, &fault))
}

/// Text with plain line ends, from UTF-8 or from the UTF-16 that Windows tools write, which always
/// starts with a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units)
            .map_err(|_| "not valid UTF-16 text; save the file as UTF-8".to_owned())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let line = line_of(&String::from_utf8_lossy(bytes), error.utf8_error().valid_up_to());
            format!("line {line} is not UTF-8 text; save the file as UTF-8")
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
