// Breadth-first search of a 200 by 200 maze, with a queue, a set and a map.
step(1, 0). step(0, 1). step(-1, 0). step(0, -1).
open(X, Y) :- X >= 0 & X < 200 & Y >= 0 & Y < 200 & (X * 7 + Y * 13) mod 11 \== 5.
!main.
+!main <-
    .queue.create(Frontier); .set.create(Seen); .map.create(Distance);
    .queue.add(Frontier, at(0, 0)); .set.add(Seen, at(0, 0)); .map.put(Distance, at(0, 0), 0);
    while (.queue.remove(Frontier, Here)) {
        Here = at(X, Y); .map.get(Distance, Here, D);
        for (step(DX, DY) & open(X + DX, Y + DY) & Next = at(X + DX, Y + DY) & not .member(Next, Seen)) {
            .set.add(Seen, Next); .map.put(Distance, Next, D + 1); .queue.add(Frontier, Next);
        };
    };
    .map.get(Distance, at(199, 199), Far); .print("result ", Far * 100000 + .length(Seen)); .stopMAS.
