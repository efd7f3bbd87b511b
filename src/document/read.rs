//! From a file's bytes to its top section. Tables, settings and the campaign all come this way.

use toml::de::DeTable;

use super::error::{Fault, FileError, line_of};
use super::section::Section;
use super::syntax::explain;

/// The largest file. The built-in tables are under 10 kB.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Gives `read` the top section and the text of the file called `file`, and puts any fault that
/// it finds in terms of that file's lines.
pub fn read_document<T>(
    file: &str,
    bytes: &[u8],
    read: impl FnOnce(Section<'_>, &str) -> Result<T, Fault>,
) -> Result<T, FileError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(FileError::whole(file, "too large: the limit for a file is 1 MiB"));
    }
    let text = decode(bytes).map_err(|cause| FileError::whole(file, cause))?;
    let document = DeTable::parse(&text)
        .map_err(|error| explain(&text, Fault::new(error.span().unwrap_or(0..0), error.message())));
    let value = document.and_then(|document| {
        read(Section::new(document.get_ref(), "the file".into(), 0..0), &text)
    });
    value.map_err(|fault| FileError::at(file, &text, &fault))
}

/// A file's text, with plain line ends. It is UTF-8 unless a byte order mark says that it is the
/// UTF-16 that Windows tools write.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_malformed {
        let line = line_of(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(format!("line {line} is not {} text; save the file as UTF-8", encoding.name()));
    }
    Ok(text)
}
