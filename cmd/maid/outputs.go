package main

import (
	"slices"

	"example.com/maid/internal/run/runner"
)

// outputFlags say what a headless run writes.
type outputFlags struct {
	Shot         string `group:"Output" placeholder:"FILE" help:"Write the last frame as PNG."`
	ShotPages    string `group:"Output" placeholder:"DIR" help:"Write each page, revealed, as page_0001.png, ..."`
	ShotSequence string `group:"Output" placeholder:"DIR" help:"Write every frame as frame_0000.png, ..."`
	Record       string `group:"Output" placeholder:"FILE" help:"Write a .gif, a .y4m or, with ffmpeg, any video."`
	RecordAudio  string `group:"Output" placeholder:"FILE" help:"Write the run's sound as WAV."`
	Hash         bool   `group:"Output" help:"Print each frame's number and SHA-256."`
	Transcript   string `group:"Output" placeholder:"FILE" help:"Write each string that is shown, one a line."`
	SaveState    string `group:"Output" placeholder:"FILE" help:"Write a snapshot of the run after its last frame."`
}

const standardOutput = runner.StandardOutput

func isFileName(output string) bool { return output != "" && output != standardOutput }

// check refuses outputs that standard output cannot take.
func (f outputFlags) check() error {
	text := f.Hash || f.Transcript == standardOutput
	picture := f.Shot == standardOutput
	video := f.Record == standardOutput
	switch {
	case text && (picture || video) || picture && video:
		return usagef("standard output can take only one of text, a picture and a video")
	case slices.Contains([]string{f.RecordAudio, f.ShotPages, f.ShotSequence, f.SaveState}, standardOutput):
		return usagef("sound, snapshots and numbered pictures cannot go to standard output")
	}
	return nil
}

func (f outputFlags) outputs(con *console) runner.Outputs {
	return runner.Outputs{
		Shot: f.Shot, Pages: f.ShotPages, Frames: f.ShotSequence, Video: f.Record, Sound: f.RecordAudio,
		Hashes: f.Hash, Transcript: f.Transcript, State: f.SaveState, Text: con, Bytes: con.stdout,
	}
}
