package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/service/sound"
)

// ffmpegSink pipes raw frames to ffmpeg. Sound goes to a WAV file that a second
// pass adds without encoding the pictures again: two pipes at once could
// deadlock, and Windows has no second one to give.
type ffmpegSink struct {
	ctx   context.Context
	stop  context.CancelFunc
	guard *outfile.Guard
	path  string
	files []*outfile.File // all drafts; one of them is committed

	video   *outfile.File
	encoder *ffmpegProcess
	frames  io.WriteCloser

	soundFile *outfile.File
	sound     Sink
	audible   bool
}

func newFFmpeg(ctx context.Context, path string, config Config) (Sink, error) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		const advice = "install it, or record to .gif or .y4m"
		return nil, fmt.Errorf("cannot record %s: ffmpeg is not on the path; %s", path, advice)
	}
	s := &ffmpegSink{guard: config.Guard, path: path}
	s.ctx, s.stop = context.WithCancel(ctx)
	if err := s.start(config); err != nil {
		s.Discard()
		return nil, err
	}
	return s, nil
}

func (s *ffmpegSink) start(config Config) (err error) {
	if s.video, err = s.newDraft(); err != nil {
		return err
	}
	if s.soundFile, err = s.newDraft(); err != nil {
		return err
	}
	if s.sound, err = newWAV(s.soundFile); err != nil {
		return err
	}
	encoder := s.command(s.video, slices.Concat([]string{
		"-f", "rawvideo", "-pixel_format", "rgb0",
		"-video_size", fmt.Sprintf("%dx%d", config.Size.X, config.Size.Y),
		"-framerate", fmt.Sprint(config.FPS), "-i", "pipe:0",
	}, colorOptions(s.path, config))...)
	if s.frames, err = encoder.StdinPipe(); err != nil {
		return err
	}
	if err := encoder.Start(); err != nil {
		return encoder.explain(err)
	}
	s.encoder = encoder
	return nil
}

// colorOptions asks for what every browser can show. Left alone, ffmpeg would keep
// full chroma, which they refuse. Halved chroma needs even sides.
func colorOptions(path string, config Config) []string {
	if !slices.Contains([]string{".mp4", ".m4v", ".mov", ".mkv", ".webm"}, ending(path)) {
		return nil
	}
	filters := "scale=out_color_matrix=bt709"
	size := config.Size
	if even := image.Pt(size.X+size.X%2, size.Y+size.Y%2); even != size {
		filters = fmt.Sprintf("pad=%d:%d,%s", even.X, even.Y, filters)
		config.Warn(fmt.Sprintf("%s is padded with black from %dx%d to %dx%d, since browsers need even sides",
			path, size.X, size.Y, even.X, even.Y))
	}
	return []string{"-vf", filters, "-pix_fmt", "yuv420p", "-colorspace", "bt709"}
}

func (s *ffmpegSink) newDraft() (*outfile.File, error) {
	file, err := s.guard.Create(s.path)
	if err != nil {
		return nil, err
	}
	s.files = append(s.files, file)
	_, err = file.Seek(0, io.SeekStart) // a pipe or a device has no draft
	return file, err
}

func (s *ffmpegSink) Add(frame Frame) error {
	if _, err := s.frames.Write(frame.Picture.Pix); err != nil {
		return s.encoder.explain(cmp.Or(s.encoder.Wait(), errors.New("it stopped reading frames")))
	}
	isAudible := func(s sound.Sample) bool { return s != sound.Sample{} }
	s.audible = s.audible || slices.ContainsFunc(frame.Sound, isAudible)
	return s.sound.Add(frame)
}

func (s *ffmpegSink) Commit() error {
	defer s.Discard()
	_ = s.frames.Close() // Wait has the verdict
	if err := s.encoder.finish(); err != nil {
		return err
	}
	if !s.audible {
		return s.video.Commit()
	}
	if err := s.sound.Commit(); err != nil {
		return err
	}
	both, err := s.newDraft()
	if err != nil {
		return err
	}
	muxer := s.command(both, "-i", fileURL(s.video), "-f", "wav", "-i", fileURL(s.soundFile), "-c:v", "copy")
	if err := muxer.Start(); err != nil {
		return muxer.explain(err)
	}
	if err := muxer.finish(); err != nil {
		return err
	}
	return both.Commit()
}

func (s *ffmpegSink) Discard() {
	s.stop()
	if s.encoder != nil && s.encoder.ProcessState == nil {
		_ = s.encoder.Wait() // or it could write its file again
	}
	for _, file := range s.files {
		file.Discard()
	}
}

// fileURL keeps ffmpeg from taking a name for an option or a protocol.
func fileURL(file *outfile.File) string { return "file:" + file.Draft() }

type ffmpegProcess struct {
	*exec.Cmd
	path   string
	output *outfile.File
	log    firstBytes
}

func (s *ffmpegSink) command(output *outfile.File, args ...string) *ffmpegProcess {
	// Without -xerror, a disk that fills during the last write is no failure.
	args = slices.Concat([]string{"-nostdin", "-v", "error", "-xerror", "-y"}, args, []string{fileURL(output)})
	p := &ffmpegProcess{Cmd: exec.CommandContext(s.ctx, "ffmpeg", args...), path: s.path, output: output}
	p.Stderr = &p.log
	p.WaitDelay = 500 * time.Millisecond
	return p
}

// finish waits for the process, and checks that it made something.
func (p *ffmpegProcess) finish() error {
	if err := p.Wait(); err != nil {
		return p.explain(err)
	}
	if info, err := os.Stat(p.output.Draft()); err != nil || info.Size() == 0 {
		return p.explain(errors.New("it wrote nothing"))
	}
	return nil
}

func (p *ffmpegProcess) explain(err error) error {
	log := strings.ReplaceAll("\n"+string(p.log), fileURL(p.output), p.path)
	return fmt.Errorf("cannot record %s: ffmpeg failed: %w%s", p.path, err, strings.TrimRight(log, "\r\n"))
}

// firstBytes keeps the start of what is written to it.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	const kept = 2000
	*b = append(*b, p[:min(len(p), kept-len(*b))]...)
	return len(p), nil
}
