//go:build !nowindow

package display

import (
	"errors"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"example.com/maid/internal/asset/audio"
	"example.com/maid/internal/service/sound"
)

const (
	// deviceBuffer is how much the device holds.
	deviceBuffer = 40 * time.Millisecond
	// cushion is the head start that covers the unevenness of ticks.
	cushion = 50 * time.Millisecond
	// backlog is the most that may wait; more would make the sound lag.
	backlog = 100 * time.Millisecond
)

// bytesIn returns the size of the mix over a time.
func bytesIn(d time.Duration) int { return int(d*sound.Rate/time.Second) * audio.SampleSize }

// openDevice runs once, since oto allows a process only one context.
var openDevice = sync.OnceValues(func() (*oto.Context, error) {
	if lacksDevice() {
		return nil, errors.New("the system lists none")
	}
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:      sound.Rate,
		ChannelCount:    len(sound.Sample{}),
		Format:          oto.FormatSignedInt16LE,
		BufferSize:      deviceBuffer,
		ApplicationName: "maid",
	})
	if err != nil {
		return nil, err
	}
	// A browser is ready only after a key or a click, and may never get one.
	if runtime.GOOS != "js" {
		<-ready
	}
	return device, device.Err()
})

// speaker plays what it is given, or nothing if there is no device.
type speaker struct {
	queue  queue
	player *oto.Player // nil without a device
}

// openSpeaker connects to the device. If there is none, warn is called once.
func openSpeaker(warn func(string)) *speaker {
	device, err := openSoon()
	s := new(speaker)
	if err != nil {
		firstTry, _, _ := strings.Cut(err.Error(), ";")
		warn("there is no sound device, so the sound is off: " + firstTry)
		return s
	}
	s.player = device.NewPlayer(&s.queue)
	s.player.SetBufferSize(bytesIn(deviceBuffer + cushion))
	s.player.Play()
	return s
}

func openSoon() (*oto.Context, error) {
	defer hushSystemLibraries()()
	answered := make(chan struct{})
	go func() {
		_, _ = openDevice()
		close(answered)
	}()
	select {
	case <-answered:
		return openDevice()
	case <-time.After(3 * time.Second):
		return nil, errors.New("the sound server does not answer")
	}
}

// play queues one tick's samples and returns at once.
func (s *speaker) play(samples []sound.Sample) {
	if s.player != nil {
		s.queue.push(samples, s.player.BufferedSize() == 0)
	}
}

// close stops the sound.
func (s *speaker) close() {
	if s.player != nil {
		s.player.Pause()
	}
}

// queue hands samples from the ticks to the device, which runs on its own clock.
type queue struct {
	mutex sync.Mutex
	pcm   []byte
}

// push adds samples, after a cushion of silence if the device has run dry. When
// ticks run faster than the device, the oldest samples give way.
func (q *queue) push(samples []sound.Sample, dry bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.drop(max(0, len(q.pcm)-bytesIn(backlog)))
	if dry && len(q.pcm) == 0 {
		q.pcm = append(q.pcm, make([]byte, bytesIn(cushion))...)
	}
	q.pcm = audio.AppendPCM(q.pcm, samples)
}

// Read never waits: oto asks again when it gets nothing.
func (q *queue) Read(p []byte) (int, error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	n := copy(p[:len(p)-len(p)%audio.SampleSize], q.pcm)
	q.drop(n)
	return n, nil
}

func (q *queue) drop(n int) { q.pcm = q.pcm[:copy(q.pcm, q.pcm[n:])] }
