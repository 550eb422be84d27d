// The NAGs of the PGN standard, as books print them or else in words.

import { say, type Words } from "./language";

const SIGNS: Record<number, string> = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 8: "□", 10: "=", 11: "=", 12: "=", 13: "∞",
  14: "+=", 15: "=+", 16: "±", 17: "∓", 18: "+−", 19: "−+", 20: "+−−", 21: "−−+", 22: "⊙", 23: "⊙",
  140: "∆", 141: "∇", 142: "⌓", 143: "≤", 144: "=", 145: "RR", 146: "N",
};

const MEANINGS: Record<number, Words> = {
  1: ["good move", "хороший ход"], 2: ["mistake", "ошибка"], 3: ["brilliant move", "отличный ход"],
  4: ["blunder", "грубая ошибка"], 5: ["interesting move", "интересный ход"], 6: ["dubious move", "сомнительный ход"],
  7: ["forced move", "вынужденный ход"], 8: ["only move", "единственный ход"], 9: ["worst move", "худший ход"],
  10: ["equal", "равенство"], 11: ["equal and quiet", "равная спокойная позиция"], 12: ["equal and active", "равная активная позиция"],
  13: ["unclear", "неясная позиция"], 140: ["with the idea", "с идеей"], 141: ["aimed against", "направлено против"],
  142: ["better is", "лучше"], 143: ["worse is", "хуже"], 144: ["as good is", "равноценно"],
  145: ["editor's remark", "примечание редактора"], 146: ["novelty", "новинка"],
};

/** From 14 to 139, an even NAG speaks of White and an odd one of Black. Each row runs up to the next. */
const OF_A_SIDE: [first: number, ...Words][] = [
  [14, "slightly better", "немного лучше"], [16, "clearly better", "явно лучше"], [18, "winning", "выиграно"],
  [22, "zugzwang", "цугцванг"], [24, "more space", "перевес в пространстве"], [30, "lead in development", "перевес в развитии"],
  [36, "initiative", "инициатива"], [40, "attack", "атака"], [42, "too little compensation", "недостаточная компенсация"],
  [44, "compensation", "компенсация"], [48, "control of the centre", "контроль центра"],
  [54, "control of the kingside", "контроль королевского фланга"], [60, "control of the queenside", "контроль ферзевого фланга"],
  [66, "weak first rank", "слабая первая горизонталь"], [68, "safe first rank", "защищённая первая горизонталь"],
  [70, "exposed King", "король плохо защищён"], [72, "safe King", "король хорошо защищён"],
  [74, "badly placed King", "король стоит плохо"], [76, "well placed King", "король стоит хорошо"],
  [78, "weak pawns", "слабые пешки"], [82, "strong pawns", "сильные пешки"],
  [86, "badly placed Knight", "конь стоит плохо"], [88, "well placed Knight", "конь стоит хорошо"],
  [90, "badly placed Bishop", "слон стоит плохо"], [92, "well placed Bishop", "слон стоит хорошо"],
  [94, "badly placed Rook", "ладья стоит плохо"], [96, "well placed Rook", "ладья стоит хорошо"],
  [98, "badly placed Queen", "ферзь стоит плохо"], [100, "well placed Queen", "ферзь стоит хорошо"],
  [102, "poor coordination", "плохое взаимодействие фигур"], [104, "good coordination", "хорошее взаимодействие фигур"],
  [106, "poor opening play", "слабая игра в дебюте"], [110, "good opening play", "сильная игра в дебюте"],
  [114, "poor middlegame play", "слабая игра в миттельшпиле"], [118, "good middlegame play", "сильная игра в миттельшпиле"],
  [122, "poor endgame play", "слабая игра в эндшпиле"], [126, "good endgame play", "сильная игра в эндшпиле"],
  [130, "counterplay", "контригра"], [136, "time trouble", "цейтнот"],
];

export function nagMeaning(nag: number): string {
  const row = nag < 140 ? OF_A_SIDE.findLast(([first]) => first <= nag) : undefined;
  if (row) return `${nag % 2 ? say("Black", "чёрные") : say("White", "белые")}: ${say(row[1], row[2])}`;
  return say(...(MEANINGS[nag] ?? [`sign ${nag}`, `знак ${nag}`]));
}

export function nagSign(nag: number): string | undefined {
  return SIGNS[nag];
}

/** Whether it judges the move, and not the position. */
export function judgesMove(nag: number): boolean {
  return nag >= 1 && nag <= 6;
}
