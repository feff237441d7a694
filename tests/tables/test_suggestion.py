import pytest

from svmcore.tables import read_table, suggest_label


@pytest.mark.parametrize(
    ("header", "row", "label"),
    [
        ("a,b,c", "{x},{word},{bit}", "c"),
        ("a,b,c", "{bit},{x},{x}", "a"),
        ("a,b,c", "{bit},{word},{x}", "b"),
        ("a,Target,c", "{x},{bit},{word}", "Target"),
        ("Pclass,Survived,port", "{bit},{bit},{word}", "Survived"),
        ("kind,size,year", "{word},{x},200{bit}", "kind"),
        ("x,y,colour", "{bit},{bit},{word}", "colour"),
        ("kind,x,y", "{word},{x},{x}", "kind"),
        ("a,class,c", "{x},same,{word}", "class"),
        ("a,b,c", "{x},{x},{x}", "c"),
        ("mail,Status,size", "{bit},{word},{x}", "Status"),
        ("性别,风险等级,收入", "{word},{bit},{x}", "风险等级"),
        ("marital status,size,income", "{word},{x},{bit}", "income"),
        ("size,full,patchy,weight", "{x},{word},{gappy},{x}", "full"),
    ],
)
def test_the_suggested_label(header, row, label):
    rows = [
        row.format(x=i * 1.5, bit=i % 2, word="pqr"[i % 3], gappy="uv?"[i % 3]) for i in range(12)
    ]
    assert suggest_label(read_table("\n".join([header, *rows]).encode())) == label
