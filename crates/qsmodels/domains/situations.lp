% The domain for files of situations: the rules of the game and no more.

#include <rules>.

predicted(A) :- enemy_heads_to(A).

% True for each travel time below the situation's safe distance.
#external too_near(Time) : travel(_,_,Time).
