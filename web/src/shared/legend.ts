// What each man does, and how the moves of Das chess are written.

import { make } from "./dom";
import { say, type Words } from "./language";
import { drawMan, findMan, roleName } from "./men";

const ORTHODOX: Words = ["As in orthodox chess.", "Как в классических шахматах."];

const MOVES: Record<string, Words> = {
  S: ["Moves as a Rook. A horse of either side may board it.", "Ходит как Ладья. На него может сесть конь любой стороны."],
  V: ["Makes any number of Knight leaps in one line.", "Делает сколько угодно прыжков Коня по одной линии."],
  A: ["A horse that leaps to a diamond of 12 squares, three straight steps away.", "Конь, прыгающий на ромб из 12 полей в трёх прямых шагах от него."],
  C: ["A horse that leaps to a square of 16 squares, two King steps away.", "Конь, прыгающий на квадрат из 16 полей в двух шагах Короля от него."],
  M: ["Moves as a Bishop, and as a Rook without capturing.", "Ходит как Слон, а без взятия и как Ладья."],
  E: ["Moves once as a Queen or a Valkyrie, without capturing, and is then a pawn.", "Один раз ходит как Ферзь или Валькирия, без взятия, и становится пешкой."],
  W: ["Moves once as Elva does, and is then a Magister.", "Один раз ходит как Эльва и становится Магистром."],
  T: ["A horse on a Ship of its own colour. The pair moves as a Rook.", "Конь на Корабле своего цвета. Пара ходит как Ладья."],
  F: ["A horse on a Ship of the other colour. The horse's side moves the pair as a Rook.", "Конь на Корабле чужого цвета. Парой ходит сторона коня, как Ладьёй."],
  P: ["In Das chess it may run up to the middle line from any rank of its half.", "В дас-шахматах может пробежать до средней линии с любой горизонтали своей половины."],
  N: ["As in orthodox chess. In Das chess it is a horse, and may board a Ship.", "Как в классических шахматах. В дас-шахматах может сесть на Корабль."],
  B: ORTHODOX, R: ORTHODOX, Q: ORTHODOX, K: ORTHODOX,
};

const TERMS: [term: Words, meaning: Words][] = [
  [["Pirate, Descent", "Пират, Десант"], [
    "The rider of a Frigate, and of a Transport. It may leave its Ship: straight without capturing, or one square diagonally by capturing. The Ship then serves its own colour again.",
    "Седок Фрегата и седок Транспорта. Он может сойти с Корабля: по прямой без взятия или на одно поле по диагонали со взятием. Тогда Корабль снова служит своему цвету.",
  ]],
  [["Nb5T, Nc4F", "Nb5T, Nc4F"], ["T or F after a move: the horse boards a Ship, and forms a Transport or a Frigate.", "T или F после хода: конь садится на Корабль, и получается Транспорт или Фрегат."]],
  [["Ta7, Fxc9", "Ta7, Fxc9"], ["T or F before a move: the Ship moves with its rider. A rider that leaves has its own letter.", "T или F перед ходом: Корабль идёт вместе с седоком. Ход сходящего седока пишется с его буквой."]],
  [["KS, KR, KT, KF", "KS, KR, KT, KF"], [
    "The four castlings: with a Ship, a Rook, a Transport or a Frigate on a corner. The King goes to the file b or h, and its partner to c or g.",
    "Четыре рокировки: с Кораблём, Ладьёй, Транспортом или Фрегатом в углу. Король идёт на вертикаль b или h, а партнёр на c или g.",
  ]],
  [["l, r", "l, r"], ["The files beside the board. The Amazon and the Centurion start there, and enter by their usual leap.", "Вертикали за доской. Там начинают Амазонка и Центурион; на доску они входят обычным прыжком."]],
];

export function howMoves(role: string): string {
  return say(...(MOVES[role] ?? ORTHODOX));
}

export function writeLegend(): HTMLElement {
  const items = Object.keys(MOVES).map((role) => {
    const [white, black] = [findMan("white", role), findMan("black", role)];
    const letters = make("small", "", white?.letters.filter(Boolean).join(" · ") ?? "");
    const words = make("p", "", make("b", "", roleName(role)), " ", letters, make("br", ""), howMoves(role));
    return make("li", "", drawMan(white), drawMan(black), words);
  });
  const terms = TERMS.flatMap(([term, meaning]) => [make("dt", "", say(...term)), make("dd", "", say(...meaning))]);
  const credit = say(
    "Das chess was invented by Nikolai Batyrev. Where the published texts are silent, this page follows the rulings of the das toolkit, which are not the inventor's rules.",
    "Дас-шахматы изобрёл Николай Батырев. Там, где опубликованные тексты молчат, эта страница следует трактовкам программы das, а не правилам изобретателя.",
  );
  return make("div", "legend", make("ul", "", ...items), make("dl", "", ...terms), make("p", "quiet", credit));
}
