"""What a column's name says about its contents. Values can overrule any of these hints."""

import re

_HAN = "[\u4e00-\u9fff]"

_ID_WORDS = {"id", "uuid", "guid", "idx", "rowid", "rownames", "unnamed"}
_ID = re.compile(
    r"#|index|key|serial|nr|(s |sl |sr )?no|row( no| num| number)?|.+ (nr|no)|\w{4,}(nr|nummer)"
    r"|(serial|sample|sample code|case|record|account|phone|student) (no|number)"
    r"|(customer|employee|invoice|order|policy|ticket) number"
    r"|(account|client|customer|employee|item|member|order|patient|product|student|user)id"
    rf"|.*(号|號|号码|编码|{_HAN}id)"
)
_RUN_ON_ID = re.compile(r"\w{3,}(?<!ac)(?<!lip)(?<!flu)(?<!liqu)id", re.IGNORECASE)  # ORDERID
_CODE = re.compile(
    r"(.+ )?(id|code|zip|zipcode|postcode|postalcode|pincode|plz|postleitzahl)"
    r"|(code|c[oó]digo) postal|.*(邮编|郵編|编码|代码|编号|編號)"
)
_DATE = re.compile(r"(.+ )?(date|dob|fecha)( .+)?|.+ (at|on|since|seit)|.*(datum|日期|时间|時間)")

_LABELS = {"label", "labels", "class", "target", "outcome", "标签", "类别", "標籤", "類別"}
_LIKELY_LABELS = _LABELS | {
    *("species", "variety", "diagnosis", "survived", "churn", "result", "response", "attrition"),
    *("classe", "klasse", "clase", "分类", "结果", "种类", "品种"),
}
_POSSIBLE_LABEL = re.compile(
    r"(?<!marital )status|grade|risk|default|fraud|decision|状态|等级|是否|结果|违约|流失"
)
_CALENDAR_OR_SPLIT = {"year", "month", "day", "date", "fold", "split", "年", "年份", "月份"}


def names_an_id(name: str) -> bool:
    words = _words(name)
    return bool({*words[:1], *words[-1:]} & _ID_WORDS or _ID.fullmatch(_phrase(name)))


def may_name_an_id(name: str) -> bool:
    return bool(_RUN_ON_ID.fullmatch(name))


def names_a_code(name: str) -> bool:
    return bool(_CODE.fullmatch(_phrase(name)))


def names_a_date(name: str) -> bool:
    return bool(_DATE.fullmatch(_phrase(name)))


def names_the_label(name: str) -> bool:
    return _phrase(name) in _LABELS


def names_a_likely_label(name: str) -> bool:
    return not _LIKELY_LABELS.isdisjoint(_words(name))


def names_a_possible_label(name: str) -> bool:
    return bool(_POSSIBLE_LABEL.search(_phrase(name)))


def names_a_period_or_split(name: str) -> bool:
    return not _CALENDAR_OR_SPLIT.isdisjoint(_words(name))


def _words(name: str) -> list[str]:
    """The lower-case words of a name, however joined: PassengerId, passenger_id."""
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def _phrase(name: str) -> str:
    return " ".join(_words(name))
