/* What LVGL's DMA2D unit needs of an STM32F4's header. */
#ifndef REGISTERS_H
#define REGISTERS_H

#include <stdint.h>

#define STM32F4

typedef struct {
    uint32_t CR, NLR, AMTCR, AHB1ENR;
    uint32_t OMAR, OOR, OPFCCR, OCOLR;
    uint32_t FGMAR, FGOR, FGPFCCR, FGCOLR;
    uint32_t BGMAR, BGOR, BGPFCCR, BGCOLR;
} mock_registers;

/* Each access lets a running transfer get nearer to its end. */
mock_registers *access_registers(void);
#define DMA2D access_registers()
#define RCC access_registers()

enum {
    RCC_AHB1ENR_DMA2DEN = 1 << 23,
    DMA2D_CR_START = 1,
    DMA2D_CR_MODE_Pos = 16,
    DMA2D_NLR_NL_Pos = 0,
    DMA2D_NLR_PL_Pos = 16,
    DMA2D_OPFCCR_CM_Pos = 0,
    DMA2D_FGPFCCR_CM_Pos = 0,
    DMA2D_FGPFCCR_AM_Pos = 16,
    DMA2D_FGPFCCR_ALPHA_Pos = 24,
    DMA2D_BGPFCCR_CM_Pos = 0,
    DMA2D_BGPFCCR_AM_Pos = 16,
    DMA2D_BGPFCCR_ALPHA_Pos = 24,
};

#define NVIC_EnableIRQ(line)
#define NVIC_DisableIRQ(line)
#define __DSB()

#endif
