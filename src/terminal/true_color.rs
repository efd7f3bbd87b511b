//! Asks a terminal whether it has true colour. Many that have it do not answer, so silence means
//! nothing.

/// Sets an odd colour and asks which is set (DECRQSS), and then asks for the two capabilities that
/// stand for true colour, `RGB` and `Tc` (XTGETTCAP). A terminal that knows neither question may
/// print some of this, so a whole frame has to follow it.
pub const QUERY: &[u8] =
    b"\x1b[H\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m\x1bP+q524742\x1b\\\x1bP+q5463\x1b\\";

/// Whether the inside of a DCS string is a yes to one of those.
pub fn is_confirmation(reply: &[u8]) -> bool {
    let reply = String::from_utf8_lossy(reply).to_ascii_lowercase();
    if let Some(style) = reply.strip_prefix("1$r").and_then(|it| it.strip_suffix('m')) {
        // Between the 2 and the colour there may be a colour space, or an empty place for one.
        let numbers: Vec<&str> = style.split([';', ':']).collect();
        return matches!(
            numbers[..],
            [.., "48", "2", "1", "2", "3"] | [.., "48", "2", _, "1", "2", "3"]
        );
    }
    let capability = reply.strip_prefix("1+r").map(|it| it.split_once('=').unwrap_or((it, "")));
    // A value of -1, whether as it is or in hexadecimal, is a no.
    matches!(capability, Some(("524742" | "5463", value)) if value != "-1" && value != "2d31")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_yes_confirms() {
        for yes in
            ["1$r0;48:2::1:2:3m", "1$r0;48;2;1;2;3m", "1$r48:2:1:2:3m", "1+r524742=38", "1+r5463"]
        {
            assert!(is_confirmation(yes.as_bytes()), "{yes}");
        }
        for no in ["1$r0;48:5:16m", "1$r0m", "0$r", "0+r524742", "1+r524742=2D31", "1+r436f=38", ""]
        {
            assert!(!is_confirmation(no.as_bytes()), "{no}");
        }
    }
}
