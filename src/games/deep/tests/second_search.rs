//! A riddle's rules and a search of them, written again from the game's page. It uses nothing of the game's own code,
//! and walks every line of play where the generator merges equal positions.

type Cell = (i32, i32);

const WAYS: [(&str, Cell); 4] = [("up", (0, -1)), ("right", (1, 0)), ("down", (0, 1)), ("left", (-1, 0))];

#[derive(Clone, Copy)]
struct Foe {
    letter: u8,
    at: Cell,
    way: Option<Cell>,
    sits_out: bool,
    is_gone: bool,
}

#[derive(Clone)]
struct Room<'a> {
    rows: &'a [&'a [u8]],
    hero: Cell,
    foes: Vec<Foe>,
    has_arrow: bool,
    winded_for: u8,
}

fn on(from: Cell, way: Cell, cells: i32) -> Cell {
    (from.0 + way.0 * cells, from.1 + way.1 * cells)
}

fn apart(one: Cell, other: Cell) -> i32 {
    (one.0 - other.0).abs() + (one.1 - other.1).abs()
}

fn touches(one: Cell, other: Cell) -> bool {
    (one.0 - other.0).abs() <= 1 && (one.1 - other.1).abs() <= 1
}

impl<'a> Room<'a> {
    fn read(rows: &'a [&'a [u8]]) -> Self {
        let mut room = Self { rows, hero: (0, 0), foes: Vec::new(), has_arrow: true, winded_for: 0 };
        for (y, row) in (0..).zip(rows) {
            for (x, &letter) in (0..).zip(*row) {
                let way = b"^>v<".iter().position(|&guard| guard == letter).map(|index| WAYS[index].1);
                let letter = if way.is_some() { b'g' } else { letter };
                match letter {
                    b'@' => room.hero = (x, y),
                    b'a'..=b'z' => room.foes.push(Foe { letter, at: (x, y), way, sits_out: false, is_gone: false }),
                    _ => {}
                }
            }
        }
        room
    }

    fn ground(&self, (x, y): Cell) -> u8 {
        let letter = self.rows.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(b'#');
        if letter == b'#' || letter == b'O' { letter } else { b'.' }
    }

    fn foe_at(&self, at: Cell) -> Option<usize> {
        self.foes.iter().position(|foe| !foe.is_gone && foe.at == at)
    }

    fn is_free(&self, at: Cell) -> bool {
        self.ground(at) == b'.' && at != self.hero && self.foe_at(at).is_none()
    }

    fn alive(&self) -> usize {
        self.foes.iter().filter(|foe| !foe.is_gone && foe.letter != b'*').count()
    }

    /// The way and the distance to the hero, over nothing but these kinds of ground.
    fn sight(&self, from: Cell, over: &[u8]) -> Option<(Cell, i32)> {
        let cells = apart(from, self.hero);
        let (_, way) = WAYS.into_iter().find(|&(_, way)| cells > 0 && on(from, way, cells) == self.hero)?;
        (1..cells).all(|step| over.contains(&self.ground(on(from, way, step)))).then_some((way, cells))
    }

    fn has_shot_from(&self, from: Cell) -> bool {
        self.sight(from, b".O").is_some_and(|(_, cells)| (2..=4).contains(&cells))
    }

    /// Every cell that can be walked to from the hero, nearest first, with its steps.
    fn walks(&self) -> Vec<(Cell, i32)> {
        let mut walks = vec![(self.hero, 0)];
        let mut next = 0;
        while let Some(&(from, steps)) = walks.get(next) {
            for to in WAYS.map(|(_, way)| on(from, way, 1)) {
                if self.ground(to) == b'.' && walks.iter().all(|&(known, _)| known != to) {
                    walks.push((to, steps + 1));
                }
            }
            next += 1;
        }
        walks
    }

    /// None if it cannot be done.
    fn hero_does(&self, verb: &str, way: Cell) -> Option<Self> {
        let mut room = self.clone();
        let [near, far] = [1, 2].map(|cells| on(self.hero, way, cells));
        let is_struck = |foe: &Foe, from: Cell| {
            let towards = ((from.0 - foe.at.0).signum(), (from.1 - foe.at.1).signum());
            foe.letter != b'*' && !(foe.letter == b'g' && foe.way == Some(towards))
        };
        room.winded_for = if verb == "jump" || verb == "shove" { 4 } else { self.winded_for.saturating_sub(1) };
        match verb {
            "step" if self.is_free(near) => {
                room.hero = near;
                room.foes.iter_mut().for_each(|foe| foe.is_gone |= apart(foe.at, near) == 1 && is_struck(foe, near));
            }
            "jump" if self.winded_for == 0 && self.ground(near) != b'#' && self.is_free(far) => room.hero = far,
            "shove" if self.winded_for == 0 => {
                let foe = &mut room.foes[self.foe_at(near)?];
                foe.sits_out = true;
                foe.is_gone = self.ground(far) == b'O';
                foe.at = if self.is_free(far) { far } else { near };
            }
            "shoot" if self.has_arrow => {
                let flight = (1..=4).map(|cells| on(self.hero, way, cells)).take_while(|&at| self.ground(at) != b'#');
                let hit = flight.filter_map(|at| self.foe_at(at)).next()?;
                let foe = Some(&mut room.foes[hit]).filter(|foe| foe.at != near && is_struck(foe, self.hero))?;
                foe.is_gone = true;
                room.has_arrow = false;
            }
            "wait" => {}
            _ => return None,
        }
        Some(room)
    }

    /// None if the hero is hurt.
    fn foes_answer(mut self) -> Option<Self> {
        let walks = self.walks();
        for index in 0..self.foes.len() {
            let Foe { letter, at, way, sits_out, is_gone } = self.foes[index];
            self.foes[index].sits_out = false;
            match (letter, way) {
                _ if is_gone || sits_out => {}
                (b'b' | b'g', _) if apart(at, self.hero) == 1 => return None,
                (b'a', _) if self.has_shot_from(at) => return None,
                (b'*', _) if touches(at, self.hero) => return None,
                (b'*', _) => self.foes.iter_mut().for_each(|foe| foe.is_gone |= touches(at, foe.at)),
                (b'r', Some(way)) => self.charge(index, way)?,
                (b'r', None) => {
                    if self.sight(at, b".").is_none() {
                        self.walk(index, &walks);
                    }
                    self.foes[index].way = self.sight(self.foes[index].at, b".").map(|(way, _)| way);
                }
                (b'x', _) if let Some(at) = self.throw_from(at) => {
                    self.foes.push(Foe { letter: b'*', at, way: None, sits_out: false, is_gone: false });
                }
                _ => self.walk(index, &walks),
            }
        }
        Some(self)
    }

    fn charge(&mut self, ram: usize, way: Cell) -> Option<()> {
        self.foes[ram].way = None;
        loop {
            let next = on(self.foes[ram].at, way, 1);
            if next == self.hero {
                return None;
            }
            if self.ground(next) != b'.' {
                self.foes[ram].is_gone = self.ground(next) == b'O';
                return Some(());
            }
            if let Some(trampled) = self.foe_at(next) {
                self.foes[trampled].is_gone = true;
            }
            self.foes[ram].at = next;
        }
    }

    fn throw_from(&self, bomber: Cell) -> Option<Cell> {
        let others = || self.foes.iter().filter(|foe| !foe.is_gone);
        let mut places = WAYS.map(|(_, way)| on(self.hero, way, 1));
        places.sort_by_key(|&at| apart(at, bomber));
        let may_throw = apart(bomber, self.hero) <= 4 && others().all(|foe| foe.letter != b'*');
        places.into_iter().find(|&at| may_throw && self.is_free(at) && others().all(|foe| !touches(at, foe.at)))
    }

    fn walk(&mut self, index: usize, walks: &[(Cell, i32)]) {
        let Foe { letter, at, .. } = self.foes[index];
        let dislike = |cell: Cell| {
            let steps = walks.iter().find(|walk| walk.0 == cell).map_or(99, |walk| walk.1);
            match letter {
                b'a' if self.has_shot_from(cell) => (apart(cell, self.hero) - 3).abs(),
                b'a' => 2 + (steps - 3).abs(),
                b'x' => (steps - 3).abs(),
                b'r' if steps > 1 && self.sight(cell, b".").is_some() => 0,
                _ => steps,
            }
        };
        let open = WAYS.into_iter().map(|(_, way)| way).filter(|&way| self.is_free(on(at, way, 1)));
        let best = open.min_by_key(|&way| dislike(on(at, way, 1)));
        if let Some(way) = best.filter(|&way| dislike(on(at, way, 1)) < dislike(at)) {
            self.foes[index].at = on(at, way, 1);
            self.foes[index].way = (letter == b'g').then_some(way);
        }
    }

    /// Each move that is survived unhurt.
    fn onwards(&self) -> Vec<(String, Self)> {
        let aimed = ["step", "jump", "shove", "shoot"].into_iter().flat_map(|verb| WAYS.map(|way| (verb, way)));
        let tried = |(verb, (name, way))| {
            let room = self.hero_does(verb, way)?.foes_answer()?;
            Some((format!("{verb} {name}").trim_end().into(), room))
        };
        aimed.chain([("wait", ("", (0, 0)))]).filter_map(tried).collect()
    }

    fn solutions(&self, moves: usize, is_greedy: bool) -> Vec<Vec<String>> {
        if self.alive() == 0 || moves == 0 {
            return Vec::from_iter((self.alive() == 0).then(Vec::new));
        }
        let mut onwards = self.onwards();
        let fewest = onwards.iter().map(|(_, room)| room.alive()).min();
        onwards.retain(|(_, room)| !is_greedy || Some(room.alive()) == fewest);
        let lines = |(text, room): (String, Self)| {
            room.solutions(moves - 1, is_greedy).into_iter().map(move |rest| [vec![text.clone()], rest].concat())
        };
        onwards.into_iter().flat_map(lines).collect()
    }
}

fn search(picture: &str, moves: usize, is_greedy: bool) -> Vec<String> {
    let rows: Vec<_> = picture.split('/').map(str::as_bytes).collect();
    Room::read(&rows).solutions(moves, is_greedy).iter().map(|line| line.join(", ")).collect()
}

/// Every way to kill them all unhurt, in so many moves or fewer.
pub fn solutions(picture: &str, moves: usize) -> Vec<String> {
    search(picture, moves, false)
}

/// By anyone who always kills as many as they safely can.
pub fn is_found_by_greed(picture: &str, moves: usize) -> bool {
    !search(picture, moves, true).is_empty()
}
