//! Names the slips that come of word processors, other keyboards and other ways to write numbers.

/// What is wrong with a character that only looks like one that a file may use.
pub fn lookalike(c: char) -> Option<String> {
    let code = format!("U+{:04X}", u32::from(c));
    Some(match c {
        '“' | '”' | '„' | '‟' | '‘' | '’' | '‚' | '«' | '»' | '″' | '´' | '「' | '」' =>
        {
            format!("`{c}` is a curly quote; type a straight one, \"")
        }
        '−' | '\u{2010}'..='\u{2015}' => {
            format!("`{c}` ({code}) is not the keyboard's minus sign; type -")
        }
        '°' | 'º' | '˚' => {
            format!("leave out the degree sign, `{c}`; angles are in degrees already")
        }
        '\u{a0}' | '\u{202f}' => format!("there is a no-break space ({code}); type a plain space"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            format!("there is an invisible character ({code}); delete it")
        }
        '\u{ff01}'..='\u{ff5e}' => {
            // These are the printable ASCII characters, in the same order.
            let plain = char::from_u32(u32::from(c) - 0xff01 + u32::from('!'))?;
            format!("`{c}` is a full-width character; type {plain}")
        }
        _ if c.is_whitespace() && !c.is_ascii() => {
            format!("there is a special space ({code}); type a plain space")
        }
        _ => return None,
    })
}

/// What is wrong with `text` as a number, if it is one that is written in some other way.
pub fn number_slip(text: &str) -> Option<String> {
    if let Some(slip) = text.chars().find_map(lookalike) {
        return Some(slip);
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let unsigned = text.trim_start_matches(['-', '+']);
    let unit = unsigned.trim_start_matches(|c| is_digit(c) || ".,' _".contains(c));
    let number = unsigned[..unsigned.len() - unit.len()].trim_end();
    if !number.contains(is_digit) {
        return None;
    }
    let groups: Vec<&str> = number.split([',', '.', '\'', ' ']).collect();
    let is_grouped = groups.len() > 1
        && (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let (joined, pointed) = (text.replace([',', '.', '\'', ' '], ""), text.replace(',', "."));
    Some(match unit {
        "%" => format!("`{text}` is a percentage; write a share, such as 0.8 for 80%"),
        _ if unit.starts_with(['*', '/', '+', '-']) => {
            format!("`{text}` is a sum; write its result")
        }
        _ if unit.starts_with(char::is_alphabetic) && !unit.contains([' ', '=', '*']) => {
            format!("`{text}` has a unit or a suffix; write the number alone, in full")
        }
        _ if !unit.is_empty() => return None,
        _ if is_grouped && groups.len() == 2 && number.contains(',') => {
            format!("`{text}` has a comma in it; write {joined}, or {pointed} for a decimal")
        }
        _ if is_grouped => format!("`{text}` has its thousands set apart; write {joined}"),
        _ if number.ends_with(',') => return None,
        _ if groups.len() == 2 && number.contains(',') => {
            format!("`{text}` has a decimal comma; write {pointed}")
        }
        _ if number.starts_with('.') || number.ends_with('.') => {
            format!("`{text}` needs a digit on each side of its point")
        }
        _ => return None,
    })
}
