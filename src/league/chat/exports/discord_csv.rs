//! DiscordChatExporter's CSV.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result};
use csv::{ByteRecord, ReaderBuilder, Terminator};

use super::{Account, Collector, MAX_MESSAGE, Message, Stamp, may_hold_game, too_long, with_emoji};

pub(super) fn read(input: &mut impl BufRead, delimiter: u8, out: &mut Collector) -> Result<()> {
    out.may_be_reversed = true;
    // The reader's own way with CRLF would put each row on the line before.
    let line_end = if input.fill_buf()?.contains(&b'\n') { b'\n' } else { b'\r' };
    let mut format = ReaderBuilder::new();
    format.delimiter(delimiter).terminator(Terminator::Any(line_end)).flexible(true);
    // A row with an open quote would take the whole file.
    let mut rows = format.from_reader(input.take(MAX_MESSAGE as u64 + 1));
    let headings = rows.byte_headers().map_err(io::Error::from)?;
    let column = |name: &str| {
        let found = headings.iter().position(|heading| heading.trim_ascii() == name.as_bytes());
        found.context(format!("line 1: Discord's CSV has a column {name}, and this has not"))
    };
    let [id, author, date, content] =
        [column("AuthorID")?, column("Author")?, column("Date")?, column("Content")?];
    let mut row = ByteRecord::new();
    while rows.read_byte_record(&mut row).map_err(io::Error::from)? {
        let line = row.position().map_or(1, |at| at.line() as usize);
        if rows.get_ref().limit() == 0 {
            return too_long(line);
        }
        rows.get_mut().set_limit(MAX_MESSAGE as u64 + 1);
        if row.get(content).is_some_and(may_hold_game) {
            let field = |column| String::from_utf8_lossy(row.get(column).unwrap_or_default());
            // A spreadsheet rounds long numbers, so two people may have one id.
            let (id, name) = (format!("{} {}", field(id), field(author)), field(author).into());
            let (sender, time) = (Some(Account { id, name }), Stamp::from_iso(&field(date)));
            let text = with_emoji(&field(content));
            out.add(&Message { sender, time, text, line, ..Message::default() })?;
        }
    }
    Ok(())
}
