DEMO_MODEL := $(BUILD)/demo.model
DEMO_TWEETS := printf '%s\n' 'Loving the new update, thank you!' \
    'Two hours on hold and still no answer :(' 'what a morning 😍'
heading = @printf '\n== %s ==\n' '$(1)'

.PHONY: demo corpus
demo: $(PROGRAM)
	$(call heading,Frequency features: a positive and a negative sum for each tweet)
	$(PROGRAM) train corpus/sample.tsv --features frequency -o $(DEMO_MODEL)
	$(call heading,The defaults: tokens and n-grams)
	$(PROGRAM) train corpus/sample.tsv -o $(DEMO_MODEL)
	$(call heading,Classifying stdin with that model)
	$(DEMO_TWEETS) | $(PROGRAM) classify -m $(DEMO_MODEL)
	$(call heading,The built-in model needs no training and knows neutral)
	$(DEMO_TWEETS) 'The meeting is on Tuesday' | $(PROGRAM) classify

corpus: | $(BUILD)/found/CORPUS
	corpus/download.sh corpus/downloads $(CORPORA)
