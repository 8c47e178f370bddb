% What a bot senses. A domain gets each of these that it mentions and does not define itself.
% All of it comes from what the bot has seen or heard.

% The bot is in this area.
#external hero_at(A) : _area(A).
% Its level of a kind: health, ammo, armour, weapon or power (double damage).
#external level(K,0..4) : _kind(K).
% The bonuses of a kind in an area, there now or due soon, would add so many levels.
#external bonus(K,A,1..4) : _spot(K,A).
% To the bot as it is now, they are worth about so many points of health.
#external worth(K,A,(5; 10; 15; 25; 40; 60; 90; 130; 200; 300)) : _spot(K,A).
% They would give anyone so many: they are big armour, big health or double damage.
#external prize(K,A,(50; 100; 150)) : _spot(K,A), K = (health; armour; power).
% They are back in so many seconds. Without this they are there now.
#external respawns_in(K,A,1..12) : _spot(K,A).
% From where it stands, the bot can have them in so many seconds, or in 12 and more.
#external reached_in(K,A,1..12) : _spot(K,A).
% The enemy was last seen or heard in this area.
#external last_seen(A) : _area(A).
% That was now, recently (within ten seconds) or long ago.
#external enemy_seen(now; recently; long_ago).
% The enemy once vanished in A, and more than ten seconds later reappeared in B.
#external enemy_motion(A,B) : _area(A), _area(B).
% The same, from the area where it was last seen.
#external enemy_heads_to(B) : _area(B).
% From there it went on to this area in about so many thirds of its trips.
#external route_habit(B,1..3) : _area(B).
% It has taken these bonuses sometimes (1) or often (2).
#external item_habit(K,A,1..2) : _spot(K,A).
% The damage that the bot has dealt it in its present life, in fifties.
#external enemy_hurt(1..4).
