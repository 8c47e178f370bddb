// Items: what each is worth, and the question that is put to the planner in route.lp.

+match(_)
    <-  .abolish(spot(_, _)); .abolish(sample(_, _)); .abolish(stocked(_, _, _)); .abolish(habit(_, _));
        for (ias.item(Item, Kind, Type, Amount)) {
            +spot(Type, Item);
            if (not sample(Type, _)) { +sample(Type, Item); +stocked(Type, Kind, Amount) };
            if (prize(Kind, Amount) | Kind == weapon) { +habit(Item, 1) }
        }.

// These decide a duel. They are worth taking even without need, so that the enemy does not get them.
prize(shield, Amount) :- Amount >= 50.
prize(health, Amount) :- Amount >= 100.
prize(damage, _).

// In points of health. `Best` is the punch of the best weapon that the bot has.
worth(Type, weapon, Amount, Best, W) :-
    (ammo(Type, N) | not ammo(Type, _) & N = 0) & gain(Type, N, math.max(N, Amount), Best, W).
worth(Type, ammo, Amount, Best, W) :- ammo(Gun, N) & ias.ammo_type(Gun, Type) & gain(Gun, N, N + Amount, Best, W).
worth(Type, Kind, Amount, _, W) :-
    Kind \== weapon & Kind \== ammo & sample(Type, Item) & ias.worth(Item, Need) &
    (prize(Kind, Amount) & W = Need + Amount | not prize(Kind, Amount) & W = Need).

gain(Gun, Before, After, Best, W) :-
    punch(Gun, Before, Old) & punch(Gun, After, New) & W = (New - Old) / 2 + 4 * math.max(0, New - Best).

// An item that could not be reached or taken is left alone for a while.
shunned(Item) :- shun(Item, Until) & ias.time(Now) & Now < Until.
+!shun(Item, Seconds) : spot(_, Item) & ias.time(Now) <- -shun(Item, _); +shun(Item, Now + Seconds).
+!shun(_, _).

// A bot that is strong seeks the enemy where it expects it.
quarry(Item) :- tactics(on) & stamina(S) & S > 130 & best_punch(P) & P > 45 & expected_at(Item).

// The five most promising places. Worth halves for every four seconds that it lies ahead.
options(Options) :-
    best_punch(Best) & .findall(option(Rank, Item, W), wanted(Best, Item, W) & rank(Item, W, Rank), All) &
    .sort(All, Sorted) & distinct(5, Sorted, [], Options).
wanted(Best, Item, W) :- stocked(Type, Kind, Amount) & worth(Type, Kind, Amount, Best, W) & W > 2 & spot(Type, Item).
wanted(_, Item, 50) :- quarry(Item).
rank(Item, W, Rank) :-
    not shunned(Item) & ias.travel_time(Item, Away) & ias.respawn_in(Item, Due) &
    Rank = -W * 0.5 ** (math.max(Away, Due) / 4).

distinct(N, Options, _, []) :- N == 0 | Options == [].
distinct(N, [option(_, Item, _) | Rest], Taken, Options) :- .member(Item, Taken) & distinct(N, Rest, Taken, Options).
distinct(N, [option(_, Item, W) | Rest], Taken, [option(N, Item, W) | Options]) :- distinct(N - 1, Rest, [Item | Taken], Options).

/* ---- Planning ---- */

+!plan_tour(Options, Tour)
    <-  .findall(Fact, .member(Option, Options) & fact(Option, Options, Fact), Facts);
        ?purpose(Goal);
        .plan("champion/route.lp", Goal, Facts, Steps);
        .findall(Item, .member(fetch(N), Steps) & .member(option(N, Item, _), Options), Tour);
        Tour \== [].
-!plan_tour([option(_, Item, _) | _], [Item]).

purpose(recover) :- tactics(on) & trail(E, Age) & Age < 3 & ias.distance(E, D) & odds(E, D, Odds) & Odds < 2.
purpose(control).

// The planner counts time in half seconds, and worth in grades that grow with its square root.
fact(option(N, _, W), _, grade(N, G)) :- G = math.min(10, math.ceil(math.sqrt(W / 3))).
fact(option(N, Item, _), _, away(N, T)) :- ias.travel_time(Item, S) & ticks(S, T).
fact(option(N, Item, _), _, due(N, T)) :- ias.respawn_in(Item, S) & S > 0 & ticks(S, T).
fact(option(N, Item, _), Options, apart(N, M, T)) :-
    .member(option(M, Other, _), Options) & M \== N & not twins(Item, Other) & ias.travel_time(Item, Other, S) & ticks(S, T).
fact(option(N, Item, _), _, enemy_first(N)) :-
    trail(E, Age) & Age < 3 & ias.travel_time(E, Item, Theirs) & ias.travel_time(Item, Mine) & Theirs < Mine.

ticks(Seconds, T) :- T = math.min(20, math.round(Seconds * 2)).
twins(Item, Other) :- spot(Type, Item) & spot(Type, Other) & stocked(Type, weapon, _).
