weight(0, 5). weight(1, 8). weight(2, 13).
+?square(N, Q) <- Q = N * N.
