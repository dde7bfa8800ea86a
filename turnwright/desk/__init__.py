"""The GM's desk: web pages over the functions of `play`, `editing`, `reports` and `setting_up`."""
