"""A date, or a date and a time, as people write them. No order of day and month is ever guessed."""

import re
from datetime import date, datetime, time, timedelta, timezone

from asktui._model.text import unaccented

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
_TIME = (
    r"(?<![\d:.+-])(?P<hour>\d\d?)"
    r"(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?P<part>\.\d+)?)?|(?= ?[ap]\.?m))"
    r" ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<zone>z|(?:utc|gmt)? ?(?:[+-]\d\d?(?::?\d\d)?)?)$"
)


def read_date(typed: str) -> str:
    """In ISO 8601. Raises ValueError with the cure."""
    return _date(_folded(typed), _DATE).isoformat()


def read_datetime(typed: str) -> str:
    """In RFC 3339. With no zone given, it is this machine's."""
    text = _folded(typed)
    if not (found := re.search(_TIME, text)):
        raise ValueError(_DATE_AND_TIME)
    day, hour = _date(text[: found.start()], _DATE_AND_TIME), int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p") if 1 <= hour <= 12 else -1
    try:
        micros = int(f"{(found['part'] or '.')[1:]:0<6}"[:6])
        clock = time(hour, int(found["minute"] or 0), int(found["second"] or 0), micros)
        moment = datetime.combine(day, clock, _zone(found["zone"]))
        readings = {
            (moment if moment.tzinfo else moment.replace(fold=fold).astimezone()).isoformat()
            for fold in (0, 1)
        }
    except (ValueError, OverflowError, OSError):
        raise ValueError(f"There is no such time. {_DATE_AND_TIME}") from None
    # Long ago, an offset could have seconds, and RFC 3339 has no place for them.
    if len(readings) > 1 or not re.search(r"[+-]\d\d:\d\d$", min(readings)):
        raise ValueError("The clocks change around then. Add the offset from UTC, like +01:00.")
    return min(readings).replace("+00:00", "Z") if found["zone"] == "z" else min(readings)


def _folded(typed: str) -> str:
    text = re.sub(r"[時时시]\s*(\d\d)[分분]", r":\1", re.sub("[年月日년월일]", " ", typed))
    return " ".join(unaccented(text).replace("−", "-").split()) if len(typed) <= _LONGEST else ""


def _zone(text: str) -> timezone | None:
    if not (offset := re.search(r"([+-])(\d\d?):?(\d\d)?$", text)):
        return timezone(timedelta()) if text.strip() else None
    if int(offset[2]) > 14 or int(offset[3] or 0) > 59:
        raise ValueError(text)
    return timezone(timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)) * int(f"{offset[1]}1"))


def _date(text: str, example: str) -> date:
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)\b", r"\1-\2-\3", text)
    words = [word for word in re.findall(r"\d+|[^\d\s,./-]+", text) if word not in _FILLERS]
    weekdays = [day for day in _WEEKDAYS if len(words) == 4 and words[0] in (day, day[:3])]
    words = words[len(weekdays) :]
    numbers, names = (
        [word for word in words if word.isdecimal()],
        [word for word in words if not word.isdecimal()],
    )
    years = [number for number in numbers if len(number) == 4]
    if len(words) != 3 or len(names) > 1 or any(len(number) not in (1, 2, 4) for number in numbers):
        raise ValueError(example)
    if len(years) != 1:
        raise ValueError(f"Write the year with four digits. {example}")
    year, rest = int(years[0]), [int(number) for number in numbers if len(number) < 4]
    if names:
        readings = [(month, rest[0]) for month in _months_named(names[0])]
    else:
        orders = {0: [(rest[0], rest[1])], 2: [(rest[1], rest[0]), (rest[0], rest[1])]}
        readings = orders.get(numbers.index(years[0]), [])
    if not readings:
        raise ValueError(example)
    days = []
    for month, day in dict.fromkeys(readings):
        try:
            days.append(date(year, month, day))
        except ValueError:
            continue
    days = [each for each in days if weekdays in ([], [_WEEKDAYS[each.weekday()]])]
    if not days:
        raise ValueError(f"There is no such day. {example}")
    if len(days) > 1:
        ways = (
            f"{each.isoformat()} for {each.day} {_MONTHS[each.month - 1].split()[0].title()}" for each in days
        )
        raise ValueError(f"That can be read in two ways. Write {', or '.join(ways)}.")
    return days[0]


def _months_named(name: str) -> list[int]:
    starts = (any(each.startswith(name) for each in names.split()) for names in _MONTHS)
    return [month for month, fits in enumerate(starts, 1) if fits and len(name) >= 3]
