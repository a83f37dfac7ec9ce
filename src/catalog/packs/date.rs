//! A puzzle's date, as people type one and as spreadsheets save it.

use jiff::civil::Date;

use polydle_core::text::excerpt;

const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

/// `advice` says how to mend a date whose day could be its month.
pub(super) fn read(text: &str, is_day_first: Option<bool>, advice: &str) -> Result<Date, String> {
    let shown = || excerpt(text);
    match (readings(text), is_day_first) {
        ([Some(date), _], Some(true)) | ([_, Some(date)], Some(false)) => Ok(date),
        ([Some(one), Some(other)], None) if one != other => {
            Err(format!("`{}` could be {one} or {other}; {advice}", shown()))
        }
        ([Some(date), _] | [_, Some(date)], None) => Ok(date),
        _ => Err(format!("`{}` is not a date; write it like 2027-01-31", shown())),
    }
}

/// A spreadsheet writes a whole column in one way, so a date like 13/01/2027 settles the others.
pub(super) fn is_day_first<'a>(column: impl Iterator<Item = &'a str>) -> Option<bool> {
    let mut shown = column.filter_map(|text| match readings(text) {
        [Some(_), None] => Some(true),
        [None, Some(_)] => Some(false),
        _ => None,
    });
    shown.next().filter(|&first| shown.all(|other| other == first))
}

/// With the day before the month, and after it. They are the same if the text leaves no doubt.
fn readings(text: &str) -> [Option<Date>; 2] {
    if let Ok(date) = text.parse() {
        return [Some(date); 2];
    }
    let text = text.to_lowercase();
    // Its place among the names, from 1, if it has three or more of one's first letters.
    let place = |word: &str, names: &str| {
        Some(names.split(' ').position(|it| word.len() >= 3 && it.starts_with(word))? as i8 + 1)
    };
    let words = text.split([' ', '\u{a0}', '\u{202f}', ',', '/', '.', '-']);
    let words = words.take_while(|word| !word.contains(':'));
    let words = words.filter(|word| !word.is_empty() && place(word, WEEKDAYS).is_none());
    let [first, second, third] = words.take(4).collect::<Vec<_>>()[..] else { return [None; 2] };
    let date = |year: &str, month: Option<i8>, day: &str| {
        let number = ["st", "nd", "rd", "th"].iter().find_map(|it| day.strip_suffix(it));
        let century = [(2, 2000), (4, 0)].into_iter().find(|it| it.0 == year.len())?.1;
        let year = century + year.parse::<i16>().ok()?;
        Date::new(year, month?, number.unwrap_or(day).parse().ok()?).ok()
    };
    let number = |word: &str| word.parse().ok();
    match (place(first, MONTHS), place(second, MONTHS)) {
        (Some(month), _) => [date(third, Some(month), second); 2],
        (_, month) if first.len() == 4 && !first.ends_with(char::is_alphabetic) => {
            [date(first, month.or(number(second)), third); 2]
        }
        (_, Some(month)) => [date(third, Some(month), first); 2],
        // Its year could be at either end.
        _ if third.len() == 2 && text.contains('-') => [None; 2],
        _ => [date(third, number(second), first), date(third, number(first), second)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_in_any_spelling_that_leaves_no_doubt() {
        for text in [
            "2027-01-14",
            "2027/1/14",
            "14/01/2027",
            "1/14/27",
            "14.01.2027",
            "14-Jan-27",
            "Thursday, January 14th, 2027",
            "14th January 2027",
            "2027-01-14 00:00:00",
            "1/14/2027 12:00 AM",
        ] {
            assert_eq!(read(text, None, ""), Ok(jiff::civil::date(2027, 1, 14)), "{text}");
        }
        assert_eq!(
            read("4/1/27", None, "say").unwrap_err(),
            "`4/1/27` could be 2027-01-04 or 2027-04-01; say"
        );
        for text in ["46401", "27-01-14", "14-Jan", "2027-02-30", "soon"] {
            assert!(read(text, None, "").unwrap_err().contains("is not a date"), "{text}");
        }
    }

    #[test]
    fn a_column_settles_the_order_unless_it_has_both() {
        let order = |column: &str| is_day_first(column.split(' '));
        assert_eq!(order("1/2/27 13/2/27"), Some(true));
        assert_eq!(order("1/2/27 2027-02-14 2/13/27"), Some(false));
        assert_eq!([order("1/2/27"), order("13/2/27 2/13/27")], [None, None]);
    }
}
