//! The commonest words for rules in other languages than English.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::prose::{Words, with_plurals};

/// Each English word, and others for it. One that is not ASCII may be any part of a word.
#[rustfmt::skip]
const TERMS: [(&str, &str); 14] = [
    ("diagonal", "diagonale diagonalen diagonali diagonaal diagonais przekątn диагонал 対角 对角 對角 대각"),
    ("antiknight", "antispringer springerzug rösselsprung anticavalier anticaballo anticavallo anticavalo paardensprong антикон アンチナイト 无马 無馬"),
    ("knight", "springer cavalier caballo cavallo cavalo коня ナイト 桂馬 马步"),
    ("antiking", "antikönig königszug antiroi antirey антикорол アンチキング 无缘 無緣"),
    ("killer", "summensudoku tueur asesino assassino киллер убийца キラー サムナンプレ 杀手 殺手 킬러"),
    ("cage", "käfig jaula gabbia gabbie gaiola kooi kooien ケージ 虚线框"),
    ("jigsaw", "unregelmä freiform irrégul irregolare irregolari irregulares vormsudoku фигурн ジグソー 幾何学 锯齿 鋸齒 不规则 不規則 직소"),
    ("thermo", "thermomètre termómetro termômetro termometro термометр サーモ 温度計 温度计 溫度計"),
    ("arrow", "pfeil pfeile flèche flecha freccia frecce pijl pijlen стрелк アロー 矢印 箭头 箭頭"),
    ("consecutive", "aufeinanderfolgend aufeinanderfolgende aufeinanderfolgenden consécuti consecutivo consecutiva consecutivi opeenvolgende последовательн 連続 连续 連續"),
    ("windoku", "fenstersudoku виндоку 窗口数独"),
    ("symmetry", "symétri simetría simetria симметри 対称 对称"),
    ("digit", "ziffer ziffern zahl zahlen chiffre cifra cifre dígito número numero numeri cijfer цифр 数字 數字 숫자"),
    ("sudoku", "судоку 数独 數獨 ナンプレ 스도쿠"),
];

static PLAIN: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let pairs = |(english, others)| with_plurals(others).map(move |other| (other, english));
    TERMS.into_iter().flat_map(pairs).collect()
});

fn english(word: &str) -> Vec<&'static str> {
    if word.is_ascii() {
        return Vec::from_iter(
            PLAIN.get(word).or(PLAIN.get(word.trim_end_matches("sudoku"))).copied(),
        );
    }
    let has = |others: &str| others.split(' ').any(|it| !it.is_ascii() && word.contains(it));
    TERMS.iter().filter(|(_, others)| has(others)).map(|(english, _)| *english).collect()
}

/// The words with English in place of each that the table has, if it has any.
pub(super) fn translate(words: &Words) -> Option<Words> {
    let either = |word| Some(english(word)).filter(|it| !it.is_empty()).unwrap_or(vec![word]);
    let is_foreign = words.any(|word| word.len() > 3 && !english(word).is_empty());
    is_foreign.then(|| Words::of(&Vec::from_iter(words.iter().flat_map(either)).join(" ")))
}
