"""A date, or a date and a time, as people write them. No order of day and month is ever guessed.

The text is split into numbers and names, and every reading that they allow is tried on the calendar.
`25.12.2027` could be month 12, day 25 or month 25, day 12; only the first exists, so it is taken. Both
readings of `03/04/2027` exist, so it is refused, with the way to write each.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone

from asktui._model.text import one_line, unaccented

_DATE = "Type a date, like 2027-03-04 or 4 March 2027."
_DATE_AND_TIME = "Type a date and a time, like 2027-03-04 14:30."
_LONGEST = 100
# In English, German, French, Spanish, Portuguese, Italian and Dutch, without their accents.
_MONTHS = (
    "january januar janvier enero janeiro gennaio januari",
    "february februar fevrier febrero fevereiro febbraio februari",
    "march marz maerz mars marzo marco maart",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august aout agosto augustus",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dezembro dicembre",
)
_FILLERS = ("st", "nd", "rd", "th", "er", "of", "de", "the", "at", "t", "o")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TIME_AT_END = r"""(?x)
    (?<![\d:.+-]) (?P<hour>\d\d?)
    (?: [:h] (?P<minute>\d\d) (?: :(?P<second>\d\d) (?:\.(?P<fraction>\d+))? )?
      | (?=[ ]?[ap]\.?m)  # An hour stands alone only before am or pm.
    )
    [ ]? (?: (?P<half>[ap]) \.?m\.? )?
    [ ]? (?P<zone> z | (?:utc|gmt)? [ ]? (?:[+-]\d\d?(?::?\d\d)?)? ) $
"""


def read_date(typed: str) -> str:
    """In ISO 8601. Raises ValueError with the cure."""
    return _date(_folded(typed), _DATE).isoformat()


def read_datetime(typed: str) -> str:
    """In RFC 3339. With no zone given, it is this machine's."""
    text = _folded(typed)
    if not (found := re.search(_TIME_AT_END, text)):
        raise ValueError(_DATE_AND_TIME)
    day = _date(text[: found.start()], _DATE_AND_TIME)
    try:
        readings = _with_offset(datetime.combine(day, _clock(found), _zone(found["zone"])))
    except (ValueError, OverflowError, OSError):
        raise ValueError(f"There is no such time. {_DATE_AND_TIME}") from None
    written = min(readings)
    # Long ago, an offset could have seconds, and RFC 3339 has no place for them.
    if len(readings) > 1 or not re.search(r"[+-]\d\d:\d\d$", written):
        raise ValueError("The clocks change around then. Add the offset from UTC, like +01:00.")
    return written.replace("+00:00", "Z") if found["zone"] == "z" else written


def read_date_or_datetime(typed: str) -> str:
    if re.search(_TIME_AT_END, _folded(typed)):
        return read_datetime(typed)
    return read_date(typed)


def is_after(one: str, other: str) -> bool:
    """Of two in ISO form. A date alone covers its whole day, by the clock that the other is written in."""
    if "T" in one and "T" in other:
        return datetime.fromisoformat(one) > datetime.fromisoformat(other)
    return datetime.fromisoformat(one).date() > datetime.fromisoformat(other).date()


def as_shown(written: str) -> str:
    """`2027-03-04T14:30:00+01:00` is shown as `2027-03-04 14:30 +01:00`, which can also be typed."""
    if not (parts := re.fullmatch(r"(.+)T([\d:.]+)(.+)", written)):
        return written
    day, clock, offset = parts.groups()
    return f"{day} {clock.removesuffix(':00')} {offset.replace('Z', 'UTC')}"


def _folded(typed: str) -> str:
    """In lower case, with no accents, and with East Asian units as marks: 3月4日 14時30分 is `3 4 14:30`."""
    if len(typed) > _LONGEST:
        return ""
    text = re.sub("[年月日년월일]", " ", typed)
    text = re.sub(r"[時时시]\s*(\d\d)[分분]", r":\1", text)
    return one_line(unaccented(text).replace("−", "-"))


def _clock(found: re.Match[str]) -> time:
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour %= 12
        if found["half"] == "p":
            hour += 12
    microseconds = (found["fraction"] or "").ljust(6, "0")[:6]
    return time(hour, int(found["minute"] or 0), int(found["second"] or 0), int(microseconds))


def _zone(text: str) -> timezone | None:
    if not (offset := re.search(r"([+-])(\d\d?):?(\d\d)?$", text)):
        return UTC if text.strip() else None
    hours = int(offset[2])
    minutes = int(offset[3] or 0)
    if hours > 14 or minutes > 59:
        raise ValueError(text)
    distance = timedelta(hours=hours, minutes=minutes)
    return timezone(-distance if offset[1] == "-" else distance)


def _with_offset(moment: datetime) -> set[str]:
    """A local time that the clocks skip or repeat has two readings, one for each `fold`."""
    if moment.tzinfo:
        return {moment.isoformat()}
    return {moment.replace(fold=fold).astimezone().isoformat() for fold in (0, 1)}


def _date(text: str, example: str) -> date:
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)\b", r"\1-\2-\3", text)
    words = [word for word in re.findall(r"\d+|[^\d\s,./-]+", text) if word not in _FILLERS]
    weekday = _weekday_named(words[0]) if len(words) == 4 else None
    if weekday is not None:
        del words[0]
    days = []
    for reading in _readings(words, example):
        with suppress(ValueError):
            days.append(date(*reading))
    if weekday is not None:
        days = [day for day in days if day.weekday() == weekday]
    if not days:
        raise ValueError(f"There is no such day. {example}")
    if len(days) > 1:
        ways = [f"{day.isoformat()} for {day.day} {_english_month(day.month)}" for day in days]
        raise ValueError(f"That can be read in two ways. Write {', or '.join(ways)}.")
    return days[0]


def _readings(words: list[str], example: str) -> list[tuple[int, int, int]]:
    """Each year, month and day that the words could mean, whether or not there is such a day."""
    numbers = [word for word in words if word.isdecimal()]
    names = [word for word in words if not word.isdecimal()]
    if len(words) != 3 or len(names) > 1 or any(len(number) not in (1, 2, 4) for number in numbers):
        raise ValueError(example)
    years = [number for number in numbers if len(number) == 4]
    if len(years) != 1:
        raise ValueError(f"Write the year with four digits. {example}")
    year = int(years[0])
    others = [int(number) for number in numbers if len(number) < 4]
    if names:
        if not (months := _months_named(names[0])):
            raise ValueError(example)
        return [(year, month, others[0]) for month in months]
    first, second = others
    if words[1] in years:
        raise ValueError(example)
    if words[0] in years or first == second:  # After a year, the month always comes before the day.
        return [(year, first, second)]
    return [(year, second, first), (year, first, second)]


def _weekday_named(word: str) -> int | None:
    for number, name in enumerate(_WEEKDAYS):
        if word in (name, name[:3]):
            return number
    return None


def _months_named(start: str) -> list[int]:
    """There may be several: `jui` starts both juin and juillet."""
    if len(start) < 3:
        return []
    return [
        month
        for month, names in enumerate(_MONTHS, 1)
        if any(name.startswith(start) for name in names.split())
    ]


def _english_month(month: int) -> str:
    return _MONTHS[month - 1].split()[0].title()
