+!call(Round)[source(Caller)] <- -+last(Round); .send(Caller, achieve, answer(Round, Round mod 7)).
