// Generated from the Python types by `make types`. Do not edit.

export interface Wire {
  routes: Routes;
  "hand-and-foot": HandAndFootWire;
  "hand-and-foot-dealt": HandAndFootDealtWire;
}
export interface Routes {
  "GET /api/house-rules": {
    body: undefined;
    answer: RulesOnOffer;
  };
  "GET /api/house-rules/form": {
    body: undefined;
    answer: FormSection[];
  };
  "GET /api/house-rules/questions": {
    body: undefined;
    answer: QuestionAsked[];
  };
  "POST /api/house-rules/answers": {
    body: Answered;
    answer: Described;
  };
  "POST /api/house-rules/check": {
    body: Offered;
    answer: Described;
  };
  "POST /api/house-rules/sheet": {
    body: Offered;
    answer: SheetSection[];
  };
  "POST /api/house-rules/blank-sheet": {
    body: Offered;
    answer: BlankSheet;
  };
  "POST /api/house-rules/saved": {
    body: Saving;
    answer: Described;
  };
  "DELETE /api/house-rules/saved": {
    body: undefined;
    answer: undefined;
  };
  "POST /api/house-rules/restore": {
    body: Restoring;
    answer: Described;
  };
  "POST /api/house-rules/import": {
    body: Blob;
    answer: Described;
  };
  "GET /api/house-rules/export": {
    body: undefined;
    answer: string;
  };
}
export interface RulesOnOffer {
  default: string;
  presets: Described[];
  saved: Described[];
  binned: Binned[];
  /**
   * Saved rules that cannot be read, by name
   */
  damaged: string[];
  limits: RuleLimits;
}
export interface Described {
  name: string;
  /**
   * The name to show, which is unique
   */
  title: string;
  /**
   * A preset's name, or the title of other rules
   */
  id: string;
  summary: string;
  rules: RulesMapping;
  tables: TableSize[];
}
export interface RulesMapping {
  extends: string;
  name: string;
  players: PlayersRules;
  deal: DealRules;
  turn: TurnRules;
  cards: {
    [k: string]: number;
  };
  threes: ThreesRules;
  opening: OpeningRules;
  melds: MeldsRules;
  books: BooksRules;
  partners: PartnersRules;
  discard_pile: DiscardPileRules;
  going_out: GoingOutRules;
  bonus: BonusRules;
  game: GameRules;
  from_round: {
    [k: string]: {
      [k: string]: {
        [k: string]:
          | boolean
          | number
          | string
          | number[]
          | string[]
          | OwnLine[]
          | {
              [k: string]: {
                [k: string]: number;
              };
            };
      };
    };
  };
}
export interface PlayersRules {
  fewest: number;
  most: number;
  team_size: number;
}
export interface DealRules {
  decks: number | "none";
  extra_decks: number;
  fewest_decks: number;
  jokers: number;
  hand: number;
  knee: number | "none";
  foot: number;
  earned_by: "none" | "own-book" | "team-book";
  passing: "none" | "one" | "both" | "each-way";
  /**
   * @minItems 1
   * @maxItems 12
   */
  directions: ["left" | "right" | "across" | "keep", ...("left" | "right" | "across" | "keep")[]];
  choose: boolean;
  shown: "none" | "top" | "bottom" | "both";
  hand_is: "any" | "higher" | "lower";
  upcard: boolean;
  upcards: number;
  /**
   * @minItems 0
   * @maxItems 8
   */
  buried: (
    | "black3"
    | "red3"
    | "4"
    | "5"
    | "6"
    | "7"
    | "8"
    | "9"
    | "10"
    | "J"
    | "Q"
    | "K"
    | "A"
    | "2"
    | "joker"
  )[];
}
export interface TurnRules {
  draw: number;
  reshuffle: boolean;
}
export interface ThreesRules {
  red_left: number;
  black_left: number;
  red_laid: number | "none";
  /**
   * @minItems 0
   * @maxItems 32
   */
  red_laid_totals: number[];
  /**
   * @minItems 0
   * @maxItems 3
   */
  red_need_books: ("4" | "5" | "6" | "7" | "8" | "9" | "10" | "J" | "Q" | "K" | "A")[];
  red_times_out: number;
  red_replaced_by: number;
  melded: "never" | "going-out" | "any-time" | "for-books";
  red_melded: boolean;
  melded_value: number;
}
export interface OpeningRules {
  by: "round" | "score";
  /**
   * @minItems 1
   * @maxItems 20
   */
  minimums: [number, ...number[]];
  /**
   * @minItems 0
   * @maxItems 19
   */
  scores: number[];
  book: "none" | "any" | "clean";
  books_count: boolean;
}
export interface MeldsRules {
  wilds: "fewer" | "half" | "equal" | "any";
  most_wilds: number | "none";
  /**
   * @minItems 0
   * @maxItems 12
   */
  no_wilds: ("3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "J" | "Q" | "K" | "A")[];
  twos: boolean;
  per_rank: "any" | "one" | "one-open";
}
export interface BooksRules {
  size: number;
  closing: "choice" | "at-once";
  add_to_closed: boolean;
  wilds_on_closed: "never" | "dirty" | "any" | "keeps-colour";
  called: "clean-dirty" | "red-black";
  clean: number;
  dirty: number;
  wild: number | "none";
  run: number | "none";
  run_extra: number;
  by_rank: {
    [k: string]: {
      [k: string]: number;
    };
  };
}
export interface PartnersRules {
  boards: "joined" | "separate" | "shared";
}
export interface DiscardPileRules {
  take: "never" | "top" | "all";
  cards: number;
  stock_cards: number;
  at_least: number;
  top_played: "at-once" | "this-turn" | "optional";
  may_help: boolean;
  needs_pair: boolean;
  wild_in_pair: boolean;
  wild_top: boolean;
  three_top: boolean;
  after_opening: boolean;
  frozen: "never" | "wild" | "wild-or-unopened";
  /**
   * @minItems 0
   * @maxItems 6
   */
  barred: (
    | "black3"
    | "red3"
    | "4"
    | "5"
    | "6"
    | "7"
    | "8"
    | "9"
    | "10"
    | "J"
    | "Q"
    | "K"
    | "A"
    | "2"
    | "joker"
  )[];
  barred_until: "always" | "own-book" | "every-book";
}
export interface GoingOutRules {
  clean: number;
  dirty: number;
  wild: number;
  runs: number;
  /**
   * @minItems 0
   * @maxItems 11
   */
  ranks: ("4" | "5" | "6" | "7" | "8" | "9" | "10" | "J" | "Q" | "K" | "A")[];
  /**
   * @minItems 0
   * @maxItems 11
   */
  clean_ranks: ("4" | "5" | "6" | "7" | "8" | "9" | "10" | "J" | "Q" | "K" | "A")[];
  books: number;
  ask_partner: boolean;
  partners_in_foot: boolean;
  last_card: "either" | "discard" | "play";
  discard_three: boolean;
  spared: boolean;
}
export interface BonusRules {
  going_out: number;
  exact_grab: number;
  grab_once: boolean;
  /**
   * @minItems 0
   * @maxItems 12
   */
  own_lines: OwnLine[];
}
/**
 * A family's own bonus or penalty, such as "Perfect cut" for 100.
 */
export interface OwnLine {
  label: string;
  points: number;
}
export interface GameRules {
  rounds: number | "none";
  target: number | "none";
  tie: "shared" | "another-round";
}
export interface TableSize {
  players: number;
  decks: number;
  /**
   * Each possible number of teams
   */
  teams: number[];
  usual_teams: number;
}
export interface Binned {
  number: number;
  name: string;
  summary: string;
}
export interface RuleLimits {
  longest_name: number;
  most_changing_rounds: number;
  largest_file_bytes: number;
}
export interface FormSection {
  section: string;
  title: string;
  by_round: boolean;
  keys: (NumberKey | FlagKey | ChoiceKey | ListKey | TableKey)[];
}
export interface NumberKey {
  section: string;
  key: string;
  label: string;
  help: string;
  type: "number";
  low: number;
  high: number;
  none: string | null;
}
export interface FlagKey {
  section: string;
  key: string;
  label: string;
  help: string;
  type: "flag";
}
export interface ChoiceKey {
  section: string;
  key: string;
  label: string;
  help: string;
  type: "choice";
  choices: LabelledChoice[];
}
export interface LabelledChoice {
  value: string;
  label: string;
}
export interface ListKey {
  section: string;
  key: string;
  label: string;
  help: string;
  type: "list";
  item: NumberField | FlagField | ChoiceField | ListField | TableField | LineField;
  fewest: number;
  most: number;
}
export interface NumberField {
  type: "number";
  low: number;
  high: number;
  none: string | null;
}
export interface FlagField {
  type: "flag";
}
export interface ChoiceField {
  type: "choice";
  choices: LabelledChoice[];
}
export interface ListField {
  type: "list";
  item: NumberField | FlagField | ChoiceField | ListField | TableField | LineField;
  fewest: number;
  most: number;
}
export interface TableField {
  type: "table";
  keys: string[];
  item: NumberField | FlagField | ChoiceField | ListField | TableField | LineField;
}
export interface LineField {
  type: "line";
  longest: number;
  points: NumberField;
}
export interface TableKey {
  section: string;
  key: string;
  label: string;
  help: string;
  type: "table";
  keys: string[];
  item: NumberField | FlagField | ChoiceField | ListField | TableField | LineField;
}
export interface QuestionAsked {
  name: string;
  words: string;
  answers: string[];
}
export interface Answered {
  /**
   * For any of the questions, the place of its answer, from 0
   */
  answers: {
    [k: string]: number;
  };
}
export interface Offered {
  /**
   * A preset's name, or the keys of a house-rule file
   */
  rules:
    | string
    | {
        [k: string]: any;
      };
}
export interface SheetSection {
  title: string;
  lines: string[];
  points: [string, number][];
}
export interface BlankSheet {
  title: string;
  minimums: (number | null)[];
  notes: string[];
  has_bonus: boolean;
}
export interface Saving {
  /**
   * A preset's name, or the keys of a house-rule file
   */
  rules:
    | string
    | {
        [k: string]: any;
      };
  /**
   * Saved rules to change or rename
   */
  replaces?: string | null;
  /**
   * Those rules as you read them. The save is refused if they changed
   */
  opened?: {
    [k: string]: any;
  } | null;
}
export interface Restoring {
  /**
   * The number that the rules have in the bin
   */
  number: number;
}
/**
 * The kind `hand-and-foot`.
 */
export interface HandAndFootWire {
  options: HandAndFootOptions;
  settings: HandAndFootSettings;
  state: PadState;
  action:
    | EnterScore
    | CorrectScore
    | UndoOnPad
    | EndOnPad
    | PlayOnOnPad
    | ClaimGrab
    | BeginPlay
    | EndTurn
    | AskToGoOut
    | AnswerGoingOut;
  result: ScoreView | NoScore;
  question: SumQuestion;
  answer: SumAnswer;
}
export interface HandAndFootOptions {
  rules?:
    | string
    | {
        [k: string]: any;
      }
    | null;
  teams?: number | null;
  team_names?: string[] | null;
  /**
   * It moves one seat left each round.
   */
  first?: number | null;
}
/**
 * An empty team name stands for its players' names. `first` is the seat that starts round 1.
 */
export interface HandAndFootSettings {
  rules: RulesMapping;
  teams: number;
  team_names: string[];
  first: number;
}
export interface PadState {
  phase: "deal" | "play" | "score" | "over";
  rules: RulesMapping;
  rules_title: string;
  decks: number;
  chairs: number;
  books_needed: string[];
  asks_partner: boolean;
  counters: {
    [k: string]: CounterView[];
  };
  stages: StageView[];
  teams: PadTeam[];
  sheet: SheetView;
  entries: (WrittenScore | null)[][];
  undone: UndoneScore[];
  round: PadRound | null;
  unfinished: boolean;
  undo: string | null;
  table_undo: string | null;
  change: ChairChange | null;
}
export interface CounterView {
  key: string;
  label: string;
  points: number;
  card: string | null;
  note: string | null;
  needless: boolean;
}
/**
 * What is counted from one round on.
 */
export interface StageView {
  from_round: number;
  counters: {
    [k: string]: CounterView[];
  };
  going_out: number;
  values: ValueView[];
  unusual: string[];
}
export interface ValueView {
  label: string;
  points: number;
}
export interface PadTeam {
  name: string;
  seats: number[];
  minimum: number | null;
  sits_out: boolean;
}
export interface SheetView {
  rounds: ScoreView[][];
  counted: number;
  minimums: number[][];
  starters: number[];
  players?: number[][][];
  running_totals: number[][];
  totals: number[];
  over: boolean;
  winners: number[];
  progress: string;
}
export interface ScoreView {
  books: number;
  cards: number;
  left: number;
  bonus: number;
  total: number;
  total_only?: boolean;
}
export interface WrittenScore {
  entry: EntryView;
  score: ScoreView;
  overruled: boolean;
}
export interface EntryView {
  books:
    | number
    | {
        [k: string]: number;
      };
  cards:
    | number
    | {
        [k: string]: number;
      };
  left:
    | number
    | {
        [k: string]: number;
      };
  bonus:
    | number
    | {
        [k: string]: number;
      };
  added: {
    [k: string]: number;
  };
  own: OwnLine[];
  went_out: boolean;
  total?: number;
}
export interface UndoneScore {
  round: number;
  team: number;
  entry: EntryView;
}
export interface PadRound {
  steps: string[];
  direction: "left" | "right" | "across" | "keep";
  passes: PassedPile[];
  exact_grab: ExactGrab | null;
  first: number;
  grabs: number[];
  turn: number | null;
  going_out: ("asked" | "yes" | "not-yet") | null;
  number: number;
  order: number[];
}
export interface PassedPile {
  from: number;
  to: number;
}
export interface ExactGrab {
  cards: number;
  bonus: number;
}
/**
 * The seats of who left a chair and who took it. The table's seats can take this back.
 */
export interface ChairChange {
  left: number | null;
  came: number | null;
}
export interface EnterScore {
  round: number;
  team?: number;
  entry: {
    [k: string]:
      | boolean
      | number
      | {
          [k: string]: number;
        }
      | OwnLine[];
  };
  type: "score";
  overrule?: boolean;
}
export interface CorrectScore {
  round: number;
  team?: number;
  entry: {
    [k: string]:
      | boolean
      | number
      | {
          [k: string]: number;
        }
      | OwnLine[];
  };
  type: "correct";
  overrule?: boolean;
}
export interface UndoOnPad {
  type: "undo";
}
export interface EndOnPad {
  type: "end";
}
export interface PlayOnOnPad {
  type: "play_on";
}
export interface ClaimGrab {
  type: "grab";
  seat?: number;
  exact?: boolean;
}
export interface BeginPlay {
  type: "begin";
}
export interface EndTurn {
  type: "end_turn";
  seat?: number;
}
export interface AskToGoOut {
  type: "ask";
  seat?: number;
}
export interface AnswerGoingOut {
  type: "answer";
  yes: boolean;
}
/**
 * The result of an action that enters no score.
 */
export interface NoScore {}
export interface SumQuestion {
  round: number;
  team?: number;
  entry: {
    [k: string]:
      | boolean
      | number
      | {
          [k: string]: number;
        }
      | OwnLine[];
  };
  type: "sum";
}
export interface SumAnswer {
  score: ScoreView;
  before: number;
  after: number;
  doubts: DoubtView[];
}
export interface DoubtView {
  line: "books" | "cards" | "left" | "bonus";
  text: string;
}
/**
 * The kind `hand-and-foot-dealt`.
 */
export interface HandAndFootDealtWire {
  options: HandAndFootOptions;
  settings: HandAndFootSettings;
  state: DealtState;
  action:
    | Grab
    | Choose
    | DrawCards
    | Take
    | PlayCards
    | Close
    | Discard
    | AskPartner
    | AnswerPartner
    | Merge
    | DoneMerging
    | TakeBack
    | PickUp
    | NextRound
    | EndOrPlayOn;
  result: DealtResult;
  question: HintQuestion | PreviewQuestion | CheckQuestion | BoardsQuestion | LessonsQuestion;
  answer: Hint | Preview | Checked | FinishedBoards | Lessons;
}
export interface DealtState {
  phase: "grab" | "choose" | "draw" | "play" | "merge" | "answer" | "scored" | "over";
  turn: number | null;
  waiting_for: number[];
  permission: "free" | "unasked" | "asked" | "yes" | "no";
  stock: number;
  pile: PileView;
  you: OwnHand | null;
  rules: RulesMapping;
  round_rules: RulesMapping | null;
  round: number;
  decks: number;
  direction: "left" | "right" | "across" | "keep";
  first_seat: number;
  sheet: SheetView;
  last_round: LastRound | null;
  seats: DealtSeat[];
  teams: DealtTeam[];
  log: LogLine[];
  recaps: Recap[];
  cut_short: boolean;
  undo: string | null;
}
export interface PileView {
  size: number;
  top: string | null;
  frozen: boolean;
  spread: string[];
}
export interface OwnHand {
  seat: number;
  hand: string[];
  joined: boolean;
  may: string[];
  moves: (
    | DrawCards
    | Take
    | PlayCards
    | Close
    | Discard
    | AskPartner
    | AnswerPartner
    | Merge
    | DoneMerging
    | TakeBack
    | PickUp
  )[];
  why_not_take: string | null;
  must_ask: boolean;
  piles: PileToChoose[];
  barred: string[];
  owed: OwedCard | null;
  fits: Offer | null;
  sets: Offer | null;
}
export interface DrawCards {
  type: "draw";
}
export interface Take {
  type: "take";
  melds?: LaidCards[];
}
export interface LaidCards {
  cards: string[];
  onto?: number | null;
}
export interface PlayCards {
  type: "play";
  melds?: LaidCards[];
}
export interface Close {
  type: "close";
  meld: number;
}
export interface Discard {
  type: "discard";
  card: string;
}
export interface AskPartner {
  type: "ask";
}
export interface AnswerPartner {
  type: "answer";
  yes: boolean;
}
export interface Merge {
  type: "merge";
  meld: number;
  onto: number;
}
export interface DoneMerging {
  type: "done";
}
export interface TakeBack {
  type: "take_back";
}
/**
 * Take the discard pile, and play its top card later.
 */
export interface PickUp {
  type: "pick_up";
}
export interface PileToChoose {
  pile: number;
  shown: string[];
  allowed: boolean;
}
export interface OwedCard {
  card: string;
  helpers: string[];
  payment: LaidCards[];
  frozen: boolean;
}
export interface Offer {
  melds: LaidCards[];
  then_discard: string[];
}
export interface LastRound {
  round: number;
  went_out: number | null;
  teams: LastScore[];
}
export interface LastScore {
  books: number;
  cards: number;
  left: number;
  bonus: number;
  total: number;
  total_only?: boolean;
  left_cards: {
    [k: string]: number;
  };
}
export interface DealtSeat {
  seat: number;
  cards: number;
  knee: number;
  foot: number;
  in_foot: boolean;
  unearned: boolean;
  opened: boolean;
  name: string;
  team: number;
  grabbed: number | null;
}
export interface DealtTeam {
  team: number;
  minimum: number;
  melds: MeldView[];
  red_threes: string[];
  needs: string[];
  name: string;
  seats: number[];
}
export interface MeldView {
  id: number;
  rank: string;
  kind: "clean" | "dirty" | "wild" | "run";
  cards: string[];
  wilds: number;
  closed: boolean;
  seat: number;
}
export interface LogLine {
  number: number;
  type: string;
  seat: number;
  cards: string[];
  meld: number | null;
  text: string;
}
export interface Recap {
  seat: number;
  text: string;
}
export interface Grab {
  type: "grab";
  depth: number;
}
export interface Choose {
  type: "choose";
  pile: number;
}
/**
 * From a seat, this says that it is ready. From the table, it deals.
 */
export interface NextRound {
  type: "next_round";
  wait?: boolean;
}
export interface EndOrPlayOn {
  type: "end" | "play_on" | "undo";
}
export interface DealtResult {
  events: string[];
  scores?: ScoreView[];
}
export interface HintQuestion {
  type: "hint";
}
export interface PreviewQuestion {
  type: "preview";
  action:
    | DrawCards
    | Take
    | PlayCards
    | Close
    | Discard
    | AskPartner
    | AnswerPartner
    | Merge
    | DoneMerging
    | TakeBack
    | PickUp;
}
/**
 * Asks which of these moves would be refused, and why.
 */
export interface CheckQuestion {
  type: "check";
  actions: (
    | DrawCards
    | Take
    | PlayCards
    | Close
    | Discard
    | AskPartner
    | AnswerPartner
    | Merge
    | DoneMerging
    | TakeBack
    | PickUp
  )[];
}
export interface BoardsQuestion {
  type: "boards";
  round: number;
}
/**
 * Which rules matter to this seat now.
 */
export interface LessonsQuestion {
  type: "lessons";
}
export interface Hint {
  action:
    | Grab
    | Choose
    | DrawCards
    | Take
    | PlayCards
    | Close
    | Discard
    | AskPartner
    | AnswerPartner
    | Merge
    | DoneMerging
    | TakeBack
    | PickUp
    | NextRound
    | EndOrPlayOn;
  reason: string;
}
export interface Preview {
  ok: boolean;
  reason: string | null;
  points: number;
  minimum: number | null;
  melds: PreviewedMeld[];
}
export interface PreviewedMeld {
  points: number;
  reason: string | null;
}
export interface Checked {
  reasons: (string | null)[];
  reasons_so_far: (string | null)[];
}
export interface FinishedBoards {
  teams: CountedCards[][];
}
export interface CountedCards {
  label: string;
  seat: number | null;
  cards: string[];
  points: number;
  bonus: number;
}
export interface Lessons {
  lessons: Lesson[];
}
export interface Lesson {
  title: string;
  lines: string[];
  points: [string, number][];
}
