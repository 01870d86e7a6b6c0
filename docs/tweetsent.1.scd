tweetsent(1)

# NAME

tweetsent - train, validate and run tweet sentiment classifiers

# SYNOPSIS

*tweetsent train* [_option_...] _corpus_... [*-o* _model_]++
*tweetsent validate* [_option_...] [*-m* _model_] _corpus_...++
*tweetsent classify* [_option_...] [*-m* _model_] [_file_...]++
*tweetsent tokenize* [_option_...] [*-m* _model_] [_file_...]++
*tweetsent explain* [_option_...] [*-m* _model_] [_text_...]++
*tweetsent inspect* [_option_...] [_model_]++
*tweetsent summarize* [_option_...] [*-m* _model_] _file_...

# DESCRIPTION

*tweetsent* classifies tweets by logistic regression. Without *-m*, a built-in
English model answers negative, neutral or positive.

A corpus in its plainest form is a label, a tab and a text on each line. CSV,
TSV, JSON, JSON Lines and fastText files work too, gzipped or not. A file named
*-* is standard input, where text is one tweet a line.

Options may follow files, and *--* ends them. Every switch has a *--no-* form.
An output file takes the place of the old one only when it is whole.

# COMMANDS

*train*
	Learn from labelled tweets, and report on the rows that were held out. The
	model is saved only with *-o*.

*validate*
	Report a model's accuracy on labelled tweets.

*classify*
	Print a label and its probability for each line. A table or JSON record
	comes back whole, with the two added.

*tokenize*
	Print the tokens that the model sees, a line for each tweet.

*explain*
	Show each token's push toward each class, for each argument or else each
	line of standard input.

*inspect*
	Show a model's classes, corpora, settings and strongest words.

*summarize*
	Give each class's share with a 95% interval, by time or by column, as CSV.

# OPTIONS

*tweetsent* _command_ *--help* lists the options that a command takes.

*-m*, *--model* _model_
	A model file, or *builtin*.

*-o*, *--output* _file_
	Where the model or the result goes.

*--json*
	Print the result as JSON.

*--html* _file_
	Also write a self-contained page with charts.

*--errors* _file_
	Write the misclassified validation tweets as CSV, most confident first.

*--threshold* _p_
	Of two classes, choose the positive one when h is at least _p_ (0.5).

*--binary*
	Choose between positive and negative only.

*--probabilities*
	Add the probability of every class.

*--min-confidence* _p_
	Answer "uncertain" when the label is less likely than _p_.

*--top* _n_
	Words and phrases that *inspect* shows for each class (15).

*--threads* _n_
	Every available core by default. Results never depend on it.

*-h*, *--help*, *--version*
	Show the help or the version.

## Reading

*--format* lines|tsv|csv|json|jsonl|fasttext
	Otherwise by extension.

*--encoding* _name_
	Such as windows-1252 or utf-16; otherwise UTF-8.

*--text* _column_, *--label* _column_
	A name, a number from 1 or a JSON path.

*--labels* _old_=_new_,...
	Rename or merge labels; _old_=drop leaves rows out.

*--class* _name_=_file_
	A file whose tweets all have this label; repeat it for each class.

*--label-file* _file_, *--validation-label-file* _file_
	The labels of the corpus, or of the *--validation* file, one a line.

*--skip-bad-rows*
	Skip and count broken records instead of stopping.

## Training

*--config* _file_
	An INI file whose keys are the long options, with true or false for a
	switch. The command line wins.

*--split* _share_, *--seed* _n_
	Hold out this share of the rows (0.2); 0 trains on all.

*--validation* _file_
	Validate on this file instead of a split.

*--folds* _k_
	Also cross-validate the training rows.

*--base* builtin|_model_
	Start from what another model knows.

*--balanced*
	Weigh the classes equally.

*--scores*
	Labels are numbers: fit squared error.

*--positive* _name_
	Which of two classes h(x) stands for; otherwise the later in byte order.

*--features* ngram|frequency
	Tokens and n-grams (the default), or x = [1, positive sum, negative sum].

*--degree* _n_|auto, *--sums* raw|log
	The polynomial order of the frequency features (1), and whether they add up
	counts (the default) or their logarithms.

*--ngrams* _n_, *--table-bits* _n_
	Tokens in the longest n-gram, and 2^_n_ slots for their table. The trainer
	chooses both by default.

*--no-subwords*, *--no-ratings*
	Turn off *--subwords*, the character n-grams inside tokens, or *--ratings*,
	the built-in ratings of words and emoji.

*--solver* lbfgs|adagrad|descent, *--penalty* _lambda_, *--learning-rate* _a_, *--iterations* _n_
	How to minimise the cost. The trainer chooses all four by default.

## Tokens

These switches of *train* are on by default, and the model remembers them.

*--handles*, *--urls*, *--cashtags*, *--retweet-marks*, *--punctuation*, *--stop-words*
	Keep tokens of that kind.

*--split-hashtags*
	Split hashtags at changes of case.

*--merge-emoticons*
	Count :-) as :).

*--negation*
	Mark the words among the three tokens after a negation.

*--stem* _language_ reduces words to stems with a Snowball stemmer, such as
english. The default is none.

## Summarizing

*--by* hour|day|week|month|_column_
	Group by time in UTC, or by the values of a column.

*--date* _column_
	Otherwise found by its name or values. It may hold ISO 8601, Twitter's own
	dates or epoch times.

*--date-format* _format_
	For other dates, such as 1/7/15, in the notation of *strptime*(3).

# EXIT STATUS

0 for success, 1 for a failure and 2 for a wrong call.

# ENVIRONMENT

*NO_COLOR*
	When set and not empty, turns off the colours of *explain* and *inspect*.

# EXAMPLES

```
echo 'love it' | tweetsent classify
tweetsent train tweets.csv -o my.model --html report.html
tweetsent classify -m my.model export.csv -o labelled.csv
tweetsent explain -- '-_- meh'
tweetsent summarize export.csv --by day
```
