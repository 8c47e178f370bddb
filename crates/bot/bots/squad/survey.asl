// What a member makes of a map, from travel times alone. The *road* is the quickest way between
// the bases. For each team's half it finds:
//
//   off_road(Team, Point, Seconds)   how far each item is from the road
//   side_way(Team, Point)            a point on another way into that base
//   gate(Team, Point)                where that way joins the road

+my_team(_) : ias.match_info(mode, ctf)
    <-  .findall(Point, ias.get_nav_point_by_id(Point, _, _, _) & detour(Point, Extra) & Extra < 1, Road);
        for (ias.find_item_by_id(_, _, Spot) & in_half(Team, Spot) & time_to_road(Spot, Road, Seconds)) {
            +off_road(Team, Spot, Seconds)
        };
        for (rival(Side, _) & best_side_way(Side, Way) & joins(Side, Way, Road, Gate)) {
            +side_way(Side, Way); +gate(Side, Gate)
        }.

-my_team(_)
    <-  .abolish(off_road(_, _, _)); .abolish(side_way(_, _)); .abolish(gate(_, _)); .abolish(via(_)).

// The seconds that a place adds to the way between two others.
detour(From, Place, To, Extra) :-
    ias.travel_time(From, Place, First) & ias.travel_time(Place, To, Second) &
    ias.travel_time(From, To, Direct) & Extra = First + Second - Direct.
detour(Place, Extra) :- us(Us) & them(Them) & detour(base(Them), Place, base(Us), Extra).

in_half(Team, Place) :-
    rival(Team, Other) &
    ias.travel_time(base(Team), Place, Near) & ias.travel_time(base(Other), Place, Far) & Near < Far.

time_to_road(Place, Road, Least) :- .min(Time, .member(Point, Road) & ias.travel_time(Place, Point, Time), Least).

// A dead end costs twice its distance from the road. A place that costs less is on another way.
best_side_way(Team, Best) :-
    .max(choice(Saving, Point),
         off_road(Team, Point, Away) & detour(Point, Extra) & Saving = 2 * Away - Extra & Saving > 1,
         choice(_, Best)).

joins(Team, Way, Road, Gate) :-
    rival(Team, Other) &
    .min(choice(Time, Point),
         .member(Point, Road) & detour(Way, Point, base(Other), Extra) & Extra < 0.3 & ias.travel_time(Way, Point, Time),
         choice(_, Gate)).

// Where a team's carrier may wait.
haunt(Team, Point) :- off_road(Team, Point, Away) & Away > 1.5.
haunt(Team, base(Team)).
