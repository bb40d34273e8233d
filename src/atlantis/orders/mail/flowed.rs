//! `format=flowed` (RFC 3676), in which a line that ends in a space goes on in the next.

/// With `deletes_space`, that space is no part of the text.
pub fn join(text: &str, deletes_space: bool) -> String {
    let mut joined = String::new();
    // How deeply the line that is still open is quoted.
    let mut open = None;
    for line in text.lines() {
        let unquoted = line.trim_start_matches('>');
        let depth = line.len() - unquoted.len();
        let words = unquoted.strip_prefix(' ').unwrap_or(unquoted);
        let is_signature = words == "-- ";

        if open != Some(depth) || is_signature {
            joined.extend(open.map(|_| '\n'));
            joined += &line[..depth];
            joined.extend((depth > 0).then_some(' '));
        }
        let flowing = words.strip_suffix(' ').filter(|_| !is_signature);
        joined += flowing.filter(|_| deletes_space).unwrap_or(words);
        joined.extend(flowing.is_none().then_some('\n'));
        open = flowing.map(|_| depth);
    }
    joined
}
